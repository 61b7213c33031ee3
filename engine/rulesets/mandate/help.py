"""Help topics and terms. Each action and house rule explains itself where it is defined."""

from engine.api.text import bold

_ASSETS = {
    "Size": "How many people you have. It slows your projects, and attacks on you take longer.",
    "Influence": "Your standing and political pull. It adds to your Capital, and to the story.",
    "Competence": "Your skill. It speeds projects, resists attacks, and finds and keeps secrets.",
    "Reach": "How widely you can act. It slows your projects, and attacks on you take longer.",
    "Wealth": "Your lasting income and property. It adds to your Capital, and to the story.",
}

TOPICS = {
    "Projects": (
        "Each order starts a project, which then runs by itself from turn to turn.",
        "Its leader rolls an Attribute + Ability at the end of every interval.",
        "First comes planning, repeated until a roll meets the difficulty.",
        "After that, successes above the difficulty are progress, which fills its bar.",
        "A full bar succeeds, and its Capital comes back.",
        "Halt a project to get its Capital back early, or abandon it and lose that.",
    ),
    "The five Assets": tuple(f"{bold(name)}: {meaning}" for name, meaning in _ASSETS.items()),
    "Dice and dates": (
        "Roll d10s. 7 to 9 is a success, and 10 is two.",
        "No successes and a 1 is a botch: the project and all its Capital are lost.",
        "Penalties take away successes, and never cause a botch.",
        "A week is 7 days, a month 28, a season 3 months and a year 15.",
    ),
    "Capital": (
        "Your maximum is the sum of your five Assets, unless the GM sets another.",
        "A project needs as much Capital as its difficulty. Sabotage can raise that.",
        "Each point short costs a success on every roll.",
        "A project that finishes short fails, and half its Capital is lost.",
        "Temporary Capital is lost first, and never comes back to the reserve.",
        "In a Protect or a Contest, temporary Capital lapses after a season.",
        "Borrowed Capital that you lose is lost to the lender too.",
    ),
    "Policy and Structure": (
        "Policy is your Motivation and Intimacies. The GM helps or hinders work that touches it.",
        "Only a leader with authority can act. The GM may allow a proxy.",
        "Partners, parents and subsidiaries lend to each other 1 for 1.",
        "A new tie needs the other org's consent. A parent can absorb a subsidiary.",
    ),
    "What others see": (
        "Everyone sees your ties, and when each open project begins and ends.",
        "Your Assets, Capital, Policy and progress are private.",
        "Each rival rolls once to find a secret project. An equal finds about one in three.",
        "A rival that finds one can attack or contest it. Its owner is not told.",
        "An attacker learns what it must pay once it has begun, but never how far it has to go.",
    ),
}

TERMS = _ASSETS | {
    "Asset": "One of five ratings: Size, Influence, Competence, Reach and Wealth.",
    "Dot": "One point of an Asset, or of a leader's Attribute or Ability.",
    "Special Asset": "Something unique, such as a monopoly. The GM says what it does.",
    "Capital": "The money, hands and favours that projects tie up. Success gives it back.",
    "Reserve": "Your free Capital: what is not committed to a project.",
    "Commit": "To put Capital into a project, where it stays until the project ends.",
    "Temporary Capital": (
        "What cannibalizing gives. It goes when its project ends or, in a Protect or a Contest, "
        "after a season."
    ),
    "Borrowed Capital": "What another org lends you. It can be recalled, and cannot be lent on.",
    "Cannibalize": "To give up a dot of an Asset for temporary Capital.",
    "Replenish": "To win back lost Capital, up to your maximum.",
    "Project": "Work that an order starts. It runs by itself, from turn to turn, until it ends.",
    "Leadership Action": "Any order that starts a project.",
    "Leader": "Someone whose dice a project rolls: an Attribute plus an Ability.",
    "Attribute": "A leader's Charisma, Manipulation or Intelligence.",
    "Ability": "A leader's Bureaucracy, Socialize or War.",
    "Authority": "A leader's right to start projects.",
    "Proxy": "A leader without authority, whom the GM allows to run a project.",
    "Interval": "The time between one roll of a project and the next.",
    "Success": "A die that shows 7, 8 or 9. A 10 is two successes.",
    "Difficulty": "The successes that each roll needs. A project needs as much Capital, too.",
    "Planning": "A project's first stage. It ends with the first roll that meets the difficulty.",
    "Progress": "Successes above the difficulty, added up over a project's rolls.",
    "Cumulative difficulty": "The progress that a project needs in order to finish.",
    "Botch": "A roll with no successes and a 1. The project ends, and all its Capital is lost.",
    "Short": "Holding less Capital than it needs. A project rolls worse, and fails if it ends so.",
    "In force": "Planned, and working until it is halted. Said of a loan, a Protect or a Contest.",
    "Halt": "To wind a project down and get its Capital back. It takes rolls of its own.",
    "Abandon": "To end a project at once, and lose its Capital.",
    "Sabotage": "An attack on a project, which raises the Capital that it needs.",
    "Contest": "A project whose extra successes come off each roll of a rival's project.",
    "Protect": "A project that takes a success from each attack on you, for every 3 Capital in it.",
    "Secret project": "One that is not announced. Each rival gets one roll to find it.",
    "Policy": "What your org stands for: its Motivation and its Intimacies.",
    "Motivation": "Why your org exists.",
    "Intimacy": "Something that your org loves, fears or hates.",
    "Structure": "Your ties to other orgs, and which leaders have authority.",
    "Tie": "Being another org's partner, parent or subsidiary. Tied orgs lend at full value.",
    "Partner": "An org tied to yours as an equal.",
    "Parent": "The org that a subsidiary is under. It can absorb the subsidiary, which ends it.",
    "Subsidiary": "An org that is under a parent.",
    "Season": "Three months of 28 days. A year has five seasons.",
}
