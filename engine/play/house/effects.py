"""What follows when the GM changes tracks or actions: who is told, and what was using them."""

from collections.abc import Iterator, Mapping
from typing import Any

from engine.api.aims import Aim
from engine.api.deals import Offered
from engine.api.facts import GM, PUBLIC, Fact, OrgId, Seat, moved, told
from engine.api.house.actions import Action
from engine.api.house.system import House, HouseOrder
from engine.api.house.tracks import Track
from engine.api.house_orders.events import Shifted
from engine.api.world import World
from engine.base.text import listed, shorten
from engine.play import aims, fallbacks
from engine.play.campaign import Campaign, Change
from engine.play.filed import AUTOPILOT
from engine.play.house_events import Affected, Defined, Definition, Refitted

AnyWorld = World[Any, Any]
_LINE_LENGTH = 300


def of_editing(before: Campaign, after: Campaign) -> Change:
    """`after` without the offers and aims that no longer make sense, and all that is told."""
    notices = list(_notices(before, after))
    void = {key for key, offer in _offers(before) if _untradeable(offer, before, after)}
    after = after.but(prompts={key: f for key, f in after.prompts.items() if key not in void})
    for org, own in before.aims.items():
        agenda = tuple(aim for aim in own.agenda if _still_makes_sense(after, org, aim))
        after = after.with_aims(org, own.but(agenda=agenda))
    # The channel need not hear of each piece while the GM is still setting up.
    seats = () if before.moment == (1, 0) else (PUBLIC, *after.world.orgs)
    facts = [*_announced(before.world.house, after.world.house, *seats, GM)]
    facts += _refitted(before.world, after.world)
    # A rival's business is the GM's, who has just been shown all this.
    facts += (told([each.actor], each) for each in notices if each.actor not in after.piloted)
    return Change(after, facts)


def warnings(before: Campaign, after: Campaign) -> list[str]:
    """For the GM to read first. They are never stored, as they tell of aims."""
    was, now, name = before.world.house, after.world.house, before.world.name_of
    touched = _touched(was, now)
    users = [each.name for each in was.actions.values() if not touched.isdisjoint(each.names())]
    users += (
        f"{each.name} each turn"
        for key, each in was.tracks.items()
        if each.each_turn in touched and key not in touched
    )
    is_gone = len(now.tracks) < len(was.tracks)
    lines = {"It will be taken out of" if is_gone else "It is used by": users}
    for each in _notices(before, after):
        if each.use == "offer":
            lead = (
                "Offers withdrawn, with both sides told" if each.removed else "Offers that use it"
            )
            user = listed(sorted(map(name, (each.actor, each.target))))
        else:
            lead = f"{each.use.capitalize()}s that {'will not work' if each.removed else 'use it'}"
            lead, user = f"{lead}, whose orgs are told", name(each.actor)
        lines.setdefault(lead, []).append(user)
    for org, own in before.aims.items():
        for aim in (each for each in own.agenda if (each.raises or each.take) in touched):
            lead = "Aims that use it" if _still_makes_sense(after, org, aim) else "Aims dropped"
            lines.setdefault(lead, []).append(f"{name(org)}'s to {aims.in_words(before, aim)}")
    moves = (fact.changes[0] for fact in _refitted(before.world, after.world))
    lines["Its value changes for"] = [name(each.org) if each.org else "the world" for each in moves]
    lost = (org for org, held in before.world.tracks.items() if _loses(held, after, org))
    lines["Its value is lost for"] = [name(org) if org else "the world" for org in lost]
    return [
        shorten(f"⚠️ {lead}: {'; '.join(dict.fromkeys(users))}", _LINE_LENGTH)
        for lead, users in lines.items()
        if users
    ]


def _loses(held: Mapping[str, int], after: Campaign, holder: OrgId) -> bool:
    return len(after.world.tracks.get(holder, {})) < len(held)


def _announced(was: House, now: House, *seats: Seat) -> Iterator[Fact]:
    """Each seat hears of the differences that it can see, unless everyone has."""
    heard: list[Definition] = []
    for seat in seats:
        views = (each if seat == GM else each.known_to(seat) for each in (was, now))
        if news := [each for each in _differences(*views) if each not in heard]:
            yield told([seat], Defined(definitions=tuple(news)))
            heard += news if seat == PUBLIC else ()


def _differences(was: House, now: House) -> Iterator[Definition]:
    old, new = _definitions(was), _definitions(now)
    for key, each in (old | new).items():
        found = Definition(
            key=key, what="track" if isinstance(each, Track) else "action", how="added"
        )
        if key not in old:
            yield found
        elif key not in new:
            yield found.but(how="removed")
        elif old[key] is not each and old[key] != each:
            once_called = "" if old[key].name == each.name else old[key].name
            how = "renamed" if old[key].but(name=each.name) == each else "changed"
            yield found.but(how=how, once_called=once_called)


def _definitions(house: House) -> dict[str, Track | Action]:
    return {**house.tracks, **house.actions}


def _touched(was: House, now: House) -> set[str]:
    """The keys that are gone, or mean something else. A new name is neither."""
    return {each.key for each in _differences(was, now) if each.how in ("changed", "removed")}


def _refitted(before: AnyWorld, after: AnyWorld) -> Iterator[Fact]:
    for holder, now in after.tracks.items():
        was = before.tracks.get(holder, {})
        for key in (each for each in now if was.get(each, now[each]) != now[each]):
            by = now[key] - was[key]
            event = Refitted(target=holder, shifts=(Shifted(org=holder, rating=key, by=by),))
            # A track that has only now been opened must not show what it was.
            saw, sees = (each.watchers(holder, key) for each in (before, after))
            audience = sees if sees == saw else [GM]
            yield told(audience, event, *moved(holder, **{key: by}))


def _notices(before: Campaign, after: Campaign) -> Iterator[Affected]:
    """An org hears only of what it can see has changed."""
    for org in before.world.orgs:
        was, now = (each.world.house.known_to(org) for each in (before, after))
        touched = _touched(was, now)
        for use, key in dict.fromkeys(_actions_in_use(before, org) if touched else ()):
            names = was.actions[key].names() if key in was.actions else ()
            if cause := next((each for each in (key, *names) if each in touched), None):
                is_gone = key not in now.actions
                yield Affected(actor=org, key=cause, use=use, removed=is_gone)
        for _, offer in _offers(before, org):
            other = offer.target if org == offer.actor else offer.actor
            void = _untradeable(offer, before, after)
            if key := void or next((each for each in offer.gains(org) if each in touched), ""):
                yield Affected(actor=org, target=other, key=key, use="offer", removed=bool(void))


def _actions_in_use(campaign: Campaign, org: OrgId) -> Iterator[tuple[Any, str]]:
    batches = (batch.filed.get(org, {}) for batch in campaign.deferred)
    for filed in (each for slots in (campaign.filed(org), *batches) for each in slots.values()):
        if isinstance(filed.order, HouseOrder) and filed.by != AUTOPILOT:
            yield "order", filed.order.which
    for values in campaign.policies[org].standing.values() if org in campaign.policies else ():
        for each in filter(None, fallbacks.split(values)):
            yield "standing order", str(each.get(HouseOrder.named_by, ""))


def _offers(campaign: Campaign, seat: Seat = "") -> Iterator[tuple[str, Offered]]:
    """The open ones, by the id of each side's prompt."""
    for key, fact in campaign.prompts.items():
        if isinstance(fact.event, Offered) and fact.prompt and seat in ("", fact.prompt.seat):
            yield key, fact.event


def _untradeable(offer: Offered, before: Campaign, after: Campaign) -> str:
    was, now = before.world.house.tracks, after.world.house.tracks
    named = (key for key in offer.gains(offer.actor) if key in was)
    return next((key for key in named if not (key in now and now[key].tradeable)), "")


def _still_makes_sense(campaign: Campaign, org: OrgId, aim: Aim) -> bool:
    if aim.build or org not in campaign.world.orgs:
        return True
    pursuits = aims.pursuits_of(campaign, org)
    return aim.raises in pursuits.raises or aim.take in pursuits.takes
