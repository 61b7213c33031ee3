"""Acts, which cost no action point and take effect at once."""

from engine.api.ruleset import Acts

from . import rulings, sales, staff
from .org import World

ACTS: Acts[World] = {
    sales.Sell: sales.offer,
    sales.Buy: sales.buy,
    sales.CallOff: sales.call_off,
    staff.Reorder: staff.reorder,
    staff.LetGo: staff.let_go,
    staff.WorkerRoll: staff.worker_roll,
    rulings.Destroy: rulings.destroy,
    rulings.Capture: rulings.capture,
    rulings.Grant: rulings.grant,
    rulings.Aid: rulings.aid,
}
