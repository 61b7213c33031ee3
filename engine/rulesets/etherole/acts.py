"""Acts, which cost no action point and take effect at once."""

from engine.api.dice import Dice
from engine.api.facts import Seat
from engine.api.forms import Move
from engine.api.ruleset import Outcome
from engine.api.text import digest
from engine.rulesets.etherole import rulings, sales, staff
from engine.rulesets.etherole.org import World

ACTS: tuple[type[Move], ...] = (
    sales.Sell,
    sales.Buy,
    sales.CallOff,
    staff.Reorder,
    staff.LetGo,
    staff.WorkerRoll,
    rulings.Destroy,
    rulings.Capture,
    rulings.Grant,
    rulings.Aid,
)


def act(world: World, seat: Seat, move: Move, dice: Dice) -> Outcome[World]:
    match move:
        case sales.Sell():
            # The dice's key names this one act, so it tells two like offers apart.
            return sales.offer(world, world.orgs[seat], move, topic=f"sale {digest(dice.key)}")
        case sales.Buy():
            return sales.buy(world, world.orgs[seat], move)
        case sales.CallOff():
            return sales.call_off(world, world.orgs[seat], move.partner)
        case staff.Reorder():
            return staff.reorder(world, world.orgs[seat], move)
        case staff.LetGo():
            return staff.let_go(world, world.orgs[seat], move)
        case staff.WorkerRoll():
            return staff.worker_roll(world, world.orgs[seat], move, dice)
        case rulings.Destroy():
            return rulings.destroy(world, move)
        case rulings.Capture():
            return rulings.capture(world, move)
        case rulings.Grant():
            return rulings.grant(world, move)
        case rulings.Aid():
            return rulings.aid(world, move)
    raise TypeError(f"{move.action} is not an Etherole act")
