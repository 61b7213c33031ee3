"""Letters, as players write and read them."""

WORDS = "Meet us at the old mill"


async def blank(person):
    return await (await person.slash("declare")).choose("Send a letter")


async def send(person, to, text=WORDS, *, anonymous=False):
    return await (await blank(person)).submit({"To": to, "Letter": text, "Anonymous": anonymous})


async def answer(letter, text):
    return await (await letter.press("Reply")).submit({"Letter": text})


async def read_back(person):
    return await (await person.slash("declare")).choose("Correspondence")


def letters_in(place):
    """Those that were delivered there, and not looked up."""
    return [each for each in place.messages if "✉️" in each.text and "private to" in each.text]
