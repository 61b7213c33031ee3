"""Help topics. Each action and house rule explains itself where it is defined."""

TOPICS = {
    "The season": (
        "First you plan, and the bot makes your Operation Roll.",
        "Then its successes are allocated to Maintenance and to activities.",
        "Last come Morale, and any long work that has fallen due.",
        "You can allocate in advance. It is cut to fit the roll, last activity first.",
        "With no orders you roll your highest ability, and pay Maintenance first.",
    ),
    "The Operation Roll": (
        "Roll Size + an ability in ten-sided dice. 7 to 9 is a success, and 10 is two.",
        "The strongest Intimacy that helps adds 2, 3 or 4 dice.",
        "The strongest that harms takes 1, 2 or 3.",
        "No successes and a 1 is a botch. The GM says what goes wrong.",
    ),
    "Management and control": (
        "A manager rolls Intelligence + Bureaucracy.",
        "Control costs successes equal to Resistance. The rest become dice, up to double the pool.",
        "With control, you allocate. Without it you state wishes, and the GM allocates.",
        "An Intimacy against a character adds 2, 3 or 4 to Resistance and Secrecy.",
        "One in their favour takes off 1, 2 or 3.",
    ),
    "Allocating": (
        "The largest activity must be of the ability that you rolled.",
        "Successes beyond an ability's rating count half, over all its activities.",
        "A success is a noticeable but easy effort for an org of your Size.",
        "It sets the scene, and solves no interesting problem by itself.",
    ),
    "Size": (
        "0: one person, with a little help.",
        "1: a shop or a family.",
        "2: a company or a clan.",
        "3: an army, a noble house or a city's government.",
        "4: a city.",
        "5: a nation. 6: a great one. 7: the Realm.",
    ),
    "Morale": (
        "Spend 1 for a success on the Operation Roll.",
        "Meet Maintenance without spending any, and 1 returns.",
        "Each success of Maintenance that you miss costs 1.",
        "Below 0 the org collapses, until the GM revives it.",
    ),
    "Audits": (
        "One roll of Perception + Bureaucracy or Socialize, against Secrecy.",
        "It needs at least one success, even against Secrecy 0.",
        "It comes after a wait that depends on the target's Size.",
        "You can start one audit of each target a season.",
        "Authority takes 2 from both. A leader has it at home, and the GM can grant it.",
        "Success shows the sheet, and the GM answers your question.",
    ),
    "Restructuring": (
        "For an Intimacy, roll Charisma or Manipulation + Presence or Bureaucracy.",
        "For anything else, roll Intelligence + Bureaucracy.",
        "Meeting Resistance gives 1 progress, and each success over it 1 more.",
        "A roll with no successes gives none, even against Resistance 0.",
        "The goal is 15 for minor or a rating of 1–2, 40 for major or 3–4, 100 for defining or 5.",
        "An outsider adds 2 to Resistance and Size. A botch ends the attempt.",
    ),
    "Time": (
        "Long work rolls at an interval set by Size.",
        "0: an hour. 1: a day. 2: a week. 3: a month.",
        "4: a season. 5: a year. 6: four years. Each after that is four times longer.",
        "A month is 28 days, a season 3 months and a year 5 seasons.",
    ),
    "What others see": (
        "Everyone hears of a collapse, and of your activities unless you keep them secret.",
        "Your sheet, dice, audits and restructuring are private.",
    ),
}
