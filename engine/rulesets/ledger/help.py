"""Help topics and terms. Each action and house rule explains itself where it is defined."""

TOPICS = {
    "The season": (
        "Your resources yield wealth, and your budget shares it out.",
        "You can spend income and savings, but there is no debt.",
        "Repairs and building come after payments.",
        "Then happiness and health change, and the dice are rolled.",
        "With no order you repeat your kept budget, or pay everyone in full.",
        "If the money ends, lines are paid down the sheet, factions first.",
    ),
    "Reading a budget": (
        "“Peasants: paid 20 of 40 · happiness 4→3”: they get half pay, and fall from 4 to 3.",
        "The figures are what will happen if the GM gives no further answer.",
    ),
    "What the GM allows": (
        "The GM is asked about each building, and the first time a resource pays for something.",
        "The answer is remembered. If you change a building, the GM is asked again.",
        "Without a yes, wealth pays in place of the resource, and a building is not built.",
    ),
    "Factions": (
        "A unit costs 10 a season. Happiness runs from 0 to 10.",
        "Double pay: +2.",
        "Full pay: 1 towards 7, downwards too.",
        "Half or more: −1. Less: −2. Nothing: −3.",
        "Each rolls a d6. Over its new happiness, it causes trouble.",
        "Each season of trouble in a row is worse. The GM says how.",
    ),
    "Infrastructure": (
        "Paid in part, it loses 1 health. Unpaid, it loses 2.",
        "Only a repair restores health. At 0 it is ruined, but can be repaired.",
        "A point of health costs 1 to repair or build, unless the GM sets another price.",
        "A building is paid whole, and its upkeep starts next season.",
        "To use it, roll a die of its maximum health. Over its health, something goes wrong.",
    ),
    "Paying in kind": (
        "A unit can pay a faction, upkeep, a repair or a building, at twice its value.",
        "It then yields nothing, and any excess is lost.",
        "Wealth makes up the rest of the line, unless you set its payment.",
        "The GM must first allow that resource to pay for that thing.",
    ),
    "Loans": (
        "A lent unit yields you nothing. The borrower can only pay in kind with it.",
        "Lend now, and they can use it this season. That cannot be taken back.",
        "Lend in your budget, and it reaches them for the next.",
        "They learn what it is and what it pays. You are not told how they use it.",
    ),
    "Founding": (
        "Propose a new resource or faction, and the GM sets its price.",
        "Then tick it under Found in a budget. It counts from the next season.",
    ),
    "Problems": (
        "Each rolls a d10 every season. At or under its rating, it flares up.",
        "The GM says what happens, and may add a problem or raise one.",
    ),
    "What others see": (
        "Everyone hears of trouble, flare-ups, ruins and what you build or found.",
        "Your wealth, budgets, happiness, health and dice are private.",
    ),
}

TERMS = {
    "Wealth": "Money and goods of every kind, as one number. What you do not spend is saved.",
    "Net income": "What your resources yield in a season, less the cost of paying for everything.",
    "Budget": "Your one order for a season: who is paid what, and what is built or lent.",
    "Kept budget": "The payments that are repeated in a season when you file nothing.",
    "Resource": "Something that earns wealth each season, such as farmland.",
    "Unit": "One share of a resource or a faction. A faction costs 10 wealth a unit each season.",
    "Yield": "The wealth that a resource earns in a season.",
    "Idle": "An idle resource earns nothing, and cannot be paid in kind or lent.",
    "Faction": "A group of your people, who expect to be paid each season.",
    "Happiness": "A faction's mood, from 0 to 10. Under 6, it may cause trouble.",
    "Trouble": "What a faction causes when a six-sided die rolls over its happiness.",
    "Infrastructure": "Something that you own and keep up, such as a castle.",
    "Upkeep": "The wealth that infrastructure costs each season. Paid less, it loses health.",
    "Health": "The state of infrastructure. The lower it is, the more often using it goes wrong.",
    "Ruined": "At 0 health. It always goes wrong in use, until it is repaired.",
    "In kind": "Paid with a unit of a resource. The unit pays twice its yield, and earns nothing.",
    "Loan": "A unit of a resource that another org may pay in kind with, for one season.",
    "Founding": "A new resource or faction. The GM sets its price, and a budget pays it.",
    "Verdict": "The GM's yes or no to a building or to a payment in kind. It is remembered.",
    "Problem": "A lasting threat, which may flare up in any season.",
    "Rating": "A problem's chances in 10 of flaring up each season.",
    "Flare-up": "A problem comes to a head, and the GM says what happens.",
}
