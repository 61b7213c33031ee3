"""The parts of a screen, and how they become Discord's components, modals and Markdown."""
