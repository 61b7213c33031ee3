"""Help topics and terms. Each action and house rule explains itself where it is defined."""

TOPICS = {
    "The month": (
        "Most orgs have 2 action points a month, and spend one in each round.",
        "Overt actions are announced, then all resolve in turn order.",
        "The org with the fewest Human Resources goes first; ties go to the least Territory.",
        "A point with no order extracts if it can, and otherwise passes.",
        "An order that has become impossible still spends its point.",
        "Last comes upkeep: half your Human Resources, rounded up, in Material Resources.",
    ),
    "Ratings and dice": (
        "Material Resources are cash and goods. Human Resources are people.",
        "Territory is the ground that you extract from.",
        "Each runs from 0 to 12. Anything over 12 is wasted.",
        "An action rolls as many dice as two traits of a department's head add up to.",
        "Recruiting rolls Social + Leadership. Extracting and war roll Mental + Leadership.",
        "The rules name no dice. We use d6s that succeed on 4 or more; the GM can change that.",
        "The lower of Human Resources and Territory caps extraction.",
    ),
    "Departments": (
        "Every action needs an open department. The best one rolls unless you name another.",
        "You have room for a quarter of your Human plus Material Resources, rounded up.",
        "That limit is fixed when the month's first round resolves.",
        "Those at the end of your list close first, and reopen when there is room.",
        "You can reorder the open ones, or the closed ones, but not swap one for the other.",
        "The GM adds and removes departments.",
        "An ordinary worker rolls the head's traits, less 3 dice.",
    ),
    "Projects": (
        "Each point of a project takes 1 action point and 1 Material Resources.",
        "Building its third point needs 3 Human Resources, and so on.",
        "The GM decides how many points a thing is worth, and what it does.",
        "Bankruptcy ends every unfinished project for good.",
    ),
    "War": (
        "Risk at least 1 Human Resources. Every further point, of people or goods, adds a success.",
        "The target defends with its best Mental + Leadership, for free.",
        "Each success that you win by destroys 1 point. To capture 1 point takes 2.",
        "Win or lose, each of the defender's successes costs you 1 point of your stake.",
        "You lose Material Resources first, then Human Resources.",
    ),
    "If you are attacked": (
        "An order for Round 2 or later can carry a fallback. Press If attacked… on its receipt.",
        "It takes the order's place if you know that you were attacked earlier in the month.",
        "It can aim at whoever attacks you. If you can name no attacker, the order stands.",
        "Rivals learn nothing of a fallback that is not used.",
    ),
    "Covert actions": (
        "Any action can be covert. To others it looks like a pass.",
        "Each rival then rolls the same traits. With more successes than you rolled, it finds out.",
        "A finder can expose the secret to the channel, or keep it. You are not told.",
        "If every rival finds out, it is posted at once.",
        "The target of covert warfare learns what it lost, but not to whom unless it finds out.",
    ),
    "Bankruptcy": (
        "You are bankrupt when an action, a deal or upkeep leaves you with 0 Material Resources.",
        "Begin a month bankrupt and gain none during it, and you lose all Human Resources.",
        "Gaining even 1 ends the bankruptcy.",
        "Selling Territory costs no action point. A fair price is 2 Material Resources a point.",
        "To keep upkeep down, tell Recruit where to stop, or let people go before the first round.",
    ),
    "What others see": (
        "Everyone sees the turn order, a collapse, and sales and deals that are not secret.",
        "Everyone sees an overt action's dice and the change it made, but never a total.",
        "Upkeep, bankruptcy and departments are private.",
        "So are your ratings, unless the GM opens the sheets.",
    ),
}

TERMS = {
    "Action point": "What one order costs. Most orgs have 2 a month, and cannot save them.",
    "Assets": "Material Resources, Human Resources and Territory. Each runs from 0 to 12.",
    "Material Resources": "Cash and goods. They pay for upkeep, projects and Territory.",
    "Human Resources": "People: 1 is a handful, and 12 is millions. They cost upkeep.",
    "Territory": "The ground that an org extracts from. It can be sold, destroyed or captured.",
    "Upkeep": "What people cost at the end of each month: 1 Material Resources for every 2 Human "
    "Resources, rounded up.",
    "Department": "A part of an org, whose head rolls for it. A closed one can do nothing until "
    "the org has room for it again.",
    "Trait": "A head's score in Mental, Social, Leadership or the like. Each point is one die.",
    "Success": "A die that shows 4 or more, unless the house rules differ. It is shown in bold.",
    "Stake": "The people and goods that an attacker risks. Each point after the first is an "
    "automatic success, and each of the defender's successes destroys one.",
    "Capture": "To take a rival's points for yourself. It moves half as many as destroying would.",
    "Fallback": "An order that takes another's place if you know that you were attacked earlier "
    "in the month. Add one with If attacked…, on the receipt of an order for Round 2 or later.",
    "Overt": "Done openly: everyone reads the action, its dice and its result.",
    "Covert": "Done in secret: it looks like a pass to any rival that fails to detect it.",
    "Project": "Something that an org builds, one point for each action and Material Resources.",
    "Bankrupt": "Left with 0 Material Resources. Unfinished projects are lost for good.",
    "Collapse": "The loss of all Human Resources, after a whole month of bankruptcy.",
}
