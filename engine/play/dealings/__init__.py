"""What orgs do with each other between orders."""
