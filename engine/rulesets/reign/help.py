"""Help topics and terms. Each action and house rule explains itself where it is defined."""

from .qualities import LEVELS

TERMS = {
    "Company": "An org. It is rated from 0 to 6 in five qualities.",
    "Quality": "One of a company's five ratings. A roll has a die for each point of two of them.",
    "Might": "Force of arms. It attacks, defends and keeps order.",
    "Treasure": "Money and credit. It pays for attacks, spying and improvements.",
    "Influence": "Persuasion and news. It spies, and catches spies.",
    "Territory": "Land and people. It defends, and supplies troops.",
    "Sovereignty": "The loyalty of a company's followers.",
    "Pool": "The dice of one roll, at most 10.",
    "Set": "Two or more dice that match, such as three 7s. A roll needs one to succeed.",
    "Height": "The number that a set's dice show. Three 7s have height 7.",
    "Difficulty": "The lowest number that a set may show and still succeed.",
    "Gobble": "To cancel a die. Each die in a defender's sets cancels one that is no higher.",
    "Wear": "A quality has 1 die fewer for each time that it is rolled, until the month ends.",
    "Hold back": "To leave a quality out of a roll. It gives no dice, and does not wear.",
    "Open attack": "A raid, annexation, symbolic attack or pre-emptive strike. All hear of it.",
    "Standing choices": "What you defend against unasked. They wear a quality once a month.",
    "Expert Die": "An extra die that always shows 10.",
    "Master Die": "An extra die, turned after the roll to the number that helps most.",
    "Asset": "Something that adds 1 to 3 dice to a roll that it suits, if the order names it.",
    "Deed": "What the player characters did. The GM grades it, to add or take dice on one roll.",
    "Temporary raise": "Extra dice in a quality for one month. Its rating stays the same.",
    "XP": "The player characters' experience points. They can buy a quality's level or an asset.",
    "Conquered": "Out of play: a blow left two qualities at 0, one Territory or Sovereignty.",
    "Size": "The sum of a company's five qualities.",
    "Spoils": "The quality points won by conquering a company of more than half your size.",
    "Grudging": "Of a merger: resented, so that Sovereignty is the higher of the two, less 1.",
}

TOPICS = {
    "The month": (
        "First, declare as many actions as you like, in order.",
        "Open attacks are then announced, and each target chooses whether to defend.",
        "Then everyone's first action is rolled, then everyone's second, and so on.",
        "Each quality that you roll, in attack or defence, is 1 lower for the rest of the month.",
        "You can hold a quality back: it gives no dice, and does not wear.",
        "A roll needs 2 dice, 1 of them from a quality. With less it is skipped, at no cost.",
    ),
    "Dice": (
        "Roll a ten-sided die for each point of two qualities, at most 10 dice.",
        "Two or more alike are a set. Its height is the number that they show.",
        "Any set succeeds. Against a Difficulty, its height must be at least that.",
        "An Expert Die is an extra die, set to 10 before the roll.",
        "A Master Die is an extra die, set after the roll to where it helps most.",
        "A penalty takes dice beyond ten first, then the special die, then ordinary dice.",
    ),
    "Defending": (
        "Each die in a defender's sets gobbles, or cancels, an attacking die that is no higher.",
        "The attack succeeds if any set survives.",
        "Each defence that you order wears its qualities, even if the attack rolled no set.",
        "You are never asked about a secret action. Your standing choices meet it.",
        "They also meet an open attack that you leave unanswered. At first you defend everything.",
        "Your standing choices wear each quality only once a month, however often they roll it.",
        "Gobble a spy's sets, and you learn who sent it and remove their spies.",
    ),
    "Growing": (
        "Culture, stature and training can each be tried for good once a month, up to 5.",
        "Their Difficulty is the rating that you have.",
        "Treasure and Territory come from raiding or annexing someone who has more.",
        "Your characters' deeds can add dice to a roll, or raise a quality for a month.",
        "Their experience can buy a quality's next level, or an asset, if the GM approves.",
        "An asset adds dice to a roll when its circumstance fits. Name it in the order.",
    ),
    "Conquest and merging": (
        "Damage that leaves two qualities at 0, one of them Territory or Sovereignty, conquers.",
        "Size is the sum of the five qualities before that blow.",
        "A victim of half your size or less gives nothing. Any other smaller one gives +1.",
        "An equal or larger one gives +1 to two qualities, or +2 to one if the GM agrees.",
        "Merging takes the higher of each quality, or +1 where they are equal and not 0.",
        "A grudging merger has the higher Sovereignty, less 1.",
    ),
    "What others see": (
        "Everyone sees the four open attacks, with their dice, and conquests and mergers.",
        "An open roll shows how many dice you had left, wear included.",
        "Your qualities and improvements are private, unless a rival spies or is informed.",
        "The target of a secret action learns that it defended, or what it lost, but not to whom.",
    ),
    **{
        quality.title(): tuple(f"{rating}: {words}" for rating, words in enumerate(levels))
        for quality, levels in LEVELS.items()
    },
}
