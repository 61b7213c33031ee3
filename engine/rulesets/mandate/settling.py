"""What follows when the GM founds, edits or retires an org, or changes the house rules."""

from engine.api.forms import Refusal
from engine.api.ruleset import Outcome

from . import capital
from .books import Books
from .endings import wind_up
from .events import Refitted
from .known import scene
from .org import Org, World


def settle(before: World, after: World) -> Outcome[World]:
    gone = {key: org for key, org in before.orgs.items() if key not in after.orgs}
    # A retired org is still needed for a moment, to recall its loans and return its debts.
    books = Books(after.with_org(*gone.values()))
    for key in gone:
        wind_up(books, key)
    books.world = books.world.but(orgs={key: books[key] for key in after.orgs})
    _match_partners(books, before)
    public = scene(books.world)
    for key, org in after.orgs.items():
        for asset, dots in org.ratings.items():
            if dots > after.rules.max_asset:
                raise Refusal(
                    f"{org.name}'s {asset} is {dots}, above the Highest Asset of "
                    f"{after.rules.max_asset}. Lower it, or raise that house rule."
                )
        if public.under(key, key):
            raise Refusal(f"{org.name} would be its own subsidiary. Choose another parent.")
        _fit_capital(books, before.orgs.get(key), org)
    return books.close()


def _match_partners(books: Books, before: World) -> None:
    """A partnership made or broken on either sheet is made or broken on both."""

    def pairs(world: World) -> set[tuple[str, str]]:
        return {(org.id, other) for org in world.orgs.values() for other in org.partners}

    broken = pairs(before) - pairs(books.world)
    kept = {frozenset(pair) for pair in pairs(books.world)} - set(map(frozenset, broken))
    for org in books.world.orgs.values():
        partners = (other for other in books.world.orgs if frozenset((org.id, other)) in kept)
        books.put(org.but(partners=tuple(partners)))


def _fit_capital(books: Books, old: Org | None, new: Org) -> None:
    typed = new.capital is not None and (old is None or new.capital != old.capital)
    if typed and new.depleted < 0:
        raise Refusal(
            f"{new.name} has a maximum of {new.maximum} Capital, with {new.committed} committed, "
            f"so it cannot hold {new.capital} in reserve. Lower that, or raise its maximum."
        )
    if old is None:
        books.put(books[new.id].but(capital=new.capital if typed else new.maximum))
    elif not typed:
        entry = books.open(new.id, Refitted(target=new.id))
        if new.capital is None:
            books.put(books[new.id].but(capital=old.capital))
            capital.gain(books, entry, new.maximum)
        else:
            capital.gain(books, entry, new.maximum - old.maximum)
        capital.trim(books, entry)
