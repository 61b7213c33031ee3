"""What follows when the GM changes a track or an action, and the warnings that come first."""

from collections.abc import Iterator

from engine.api.aims import Aim
from engine.api.facts import GM, PUBLIC, Fact, OrgId, moved, told
from engine.api.house.actions import Action
from engine.api.house.tracks import WORLD, Holder, Track
from engine.api.house_orders.events import Shifted
from engine.api.world import AnyWorld
from engine.base.text import listed, shorten
from engine.play import aims, orders
from engine.play.campaign import Campaign, Change
from engine.play.house import announcing, editing, uses, vocabulary
from engine.play.house.uses import Use
from engine.play.house_events import Affected, Refitted

Concern = tuple[str, str]
"""What will happen, and one of those that it will happen to."""
_LINE_LENGTH = 300


def of_editing(before: Campaign, after: Campaign) -> Change:
    """`after` without the offers and aims that no longer make sense, and all that is told."""
    was, now = before.world.house, after.world.house
    facts = [
        *announcing.facts(before, after),
        *_refitted(editing.rekeyed(before.world, after.world), after.world),
        *(told([each.actor], each) for each in dict.fromkeys(_notices(before, after))),
    ]
    void = {use.prompt for use in uses.every(before) if use.spoiled_by(was, now)}
    after = after.but(prompts={key: f for key, f in after.prompts.items() if key not in void})
    for org, own in before.aims.items():
        fitted = (_fitted(after, org, aim) for aim in own.agenda)
        after = after.with_aims(org, own.but(agenda=tuple(filter(None, fitted))))
    return Change(after, facts)


def warnings(before: Campaign, after: Campaign) -> list[str]:
    """For the GM to read first. They are never stored, as they tell of aims."""
    lines: dict[str, dict[str, None]] = {}
    for concerns in (_of_secrets, _of_rules, _of_uses, _of_aims, _of_values):
        for lead, subject in concerns(before, after):
            lines.setdefault(lead, {})[subject] = None
    return [shorten(f"⚠️ {lead}: {'; '.join(lines[lead])}", _LINE_LENGTH) for lead in lines]


def _notices(before: Campaign, after: Campaign) -> Iterator[Affected]:
    was, now = before.world.house, after.world.house
    for use, cause in _seen_causes(before, after):
        # An order that reviews differently gets the notice that follows any act, which says how.
        if cause and not (use.slot and _reviews_differently(before, after, use)):
            spoiler = use.spoiled_by(was, now)
            notice = Affected(actor=use.org, target=use.partner, use=use.by, key=spoiler or cause)
            yield notice.but(removed=bool(spoiler))


def _seen_causes(before: Campaign, after: Campaign) -> Iterator[tuple[Use, str]]:
    """Each use, with the first of its keys that its players can see has changed, if there is one.

    A rival on autopilot has none. Its business is the GM's, who has been warned.
    """
    was, now = before.world.house, after.world.house
    seen: dict[OrgId, set[str]] = {org: set() for org in before.piloted}
    for use in uses.every(before):
        if use.org not in seen:
            seen[use.org] = announcing.touched(*editing.as_followed(was, now, use.org))
        keys = (each for key in use.keys for each in (key, now.latest(key)))
        yield use, next((key for key in keys if key in seen[use.org]), "")


def _reviews_differently(before: Campaign, after: Campaign, use: Use) -> bool:
    return orders.review(before, use.org, use.slot) != orders.review(after, use.org, use.slot)


def _refitted(before: AnyWorld, after: AnyWorld) -> Iterator[Fact]:
    """Only those who could see a value both before and after learn how far it moved."""
    for holder, key, by in _shifts(before, after):
        if by:
            saw, sees = (each.watchers(holder, key) for each in (before, after))
            audience = saw if PUBLIC in sees or saw == (GM,) else sees
            event = Refitted(target=holder, shifts=(Shifted(org=holder, rating=key, by=by),))
            yield told(audience, event, *moved(holder, **{key: by}))


def _shifts(before: AnyWorld, after: AnyWorld) -> Iterator[tuple[Holder, str, int | None]]:
    """How far each value moves. None is for one that is lost."""
    for holder, held in before.tracks.items():
        now = after.tracks.get(holder, {})
        yield from ((holder, key, now[key] - held[key] if key in now else None) for key in held)


def _fitted(campaign: Campaign, org: OrgId, aim: Aim) -> Aim | None:
    """An aim as it can still be pursued, if it can."""
    house, pursuits = campaign.world.house, aims.pursuits_of(campaign, org)
    aim = aim.but(raises=house.latest(aim.raises), take=house.latest(aim.take))
    track = house.tracks.get(aim.raises)
    if not (aim.build or aim.raises in pursuits.raises or aim.take in pursuits.takes):
        return None
    return aim.but(to=None) if track and aim.to and aim.to > track.max else aim


def _of_secrets(before: Campaign, after: Campaign) -> Iterator[Concern]:
    was, now = before.world.house, after.world.house
    for key in was.tracks.keys() & now.successors.keys() if not before.world.is_setting_up else ():
        who = "Players" if now.tracks[now.latest(key)].is_secret else "Those who lose sight of it"
        yield f"{who} will be told that this is removed", was.name(key)
    for key in (was.unknown_to(PUBLIC) - now.unknown_to(PUBLIC)) & now.tracks.keys():
        track = now.tracks[key]
        if was.tracks[key].seen_by == track.seen_by and track.owner not in ("", WORLD):
            yield "Every org will learn of this, as it is in a cost or a roll", now.name(key)
    for key, track in now.tracks.items():
        if _shows_source(after, track) and not _shows_source(before, was.tracks.get(key)):
            lead = f"Everyone can work this out, from what it adds to {track.name}"
            yield lead, after.rating_name(str(track.each_turn))


def _shows_source(campaign: Campaign, track: Track | None) -> bool:
    if not (track and track.seen_by == "public" and isinstance(track.each_turn, str)):
        return False
    source = vocabulary.ratings(campaign).get(track.each_turn)
    return not source or source.seen_by != "public"


def _of_rules(before: Campaign, after: Campaign) -> Iterator[Concern]:
    was, now = editing.rekeyed(before.world, after.world).house, after.world.house
    removed = was.tracks.keys() - now.tracks.keys()
    lead = "It will be taken out of" if removed else "It is used by"
    edited = removed or announcing.touched(was, now)
    yield from ((lead, each.name) for each in was.actions.values() if edited & {*each.names()})
    for key, each in now.actions.items() if removed else ():
        if _does_something(was.actions[key]) and not _does_something(each):
            yield "Actions that will then do nothing", each.name
    for key, track in was.tracks.items():
        if track.each_turn in edited and key not in edited:
            yield lead, f"what {track.name} gains each turn"


def _does_something(action: Action) -> bool:
    return any(each.own or each.theirs or each.learns or each.ask_gm for each in action.outcomes)


def _of_uses(before: Campaign, after: Campaign) -> Iterator[Concern]:
    was, now, name = before.world.house, after.world.house, before.world.name_of
    touched = announcing.touched(was, now)
    for use, cause in _seen_causes(before, after):
        if touched.isdisjoint(use.keys):
            continue
        is_spoiled = use.spoiled_by(was, now)
        if use.by == "offer":
            lead = "Offers that will be withdrawn" if is_spoiled else "Offers that use it"
            yield (
                f"{lead}, with their players told",
                listed(sorted(map(name, (use.org, use.partner)))),
            )
        else:
            lead = f"{use.by.capitalize()}s that {'will not work' if is_spoiled else 'use it'}"
            yield f"{lead}, with {'their players' if cause else 'nobody'} told", name(use.org)


def _of_aims(before: Campaign, after: Campaign) -> Iterator[Concern]:
    touched = announcing.touched(before.world.house, after.world.house)
    for org, own in before.aims.items():
        for aim in own.agenda:
            subject = f"{before.world.name_of(org)}'s to {aims.in_words(before, aim)}"
            if not _fitted(after, org, aim):
                yield "Aims that will be dropped", subject
            elif (aim.raises or aim.take) in touched:
                yield "Aims that use it", subject


def _of_values(before: Campaign, after: Campaign) -> Iterator[Concern]:
    for holder, _, by in _shifts(editing.rekeyed(before.world, after.world), after.world):
        if by != 0:
            lead = "Its value changes for" if by else "Its value is lost for"
            yield lead, before.world.name_of(holder) if holder else "the world"
