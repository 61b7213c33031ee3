"""What a budget does to an org's books. The receipt, the odds and the season all read this."""

from collections import Counter
from collections.abc import Collection

from engine.api.forms import MAX_ROWS

from . import pay
from .events import Cause, Obstacle, Payment, Unmet
from .known import Known
from .orders import Budget, Building, InKind, Lending, Request
from .org import MAX_WEALTH, Faction, Founding, Infrastructure, Line, Org, Resource, has_name

Work = Building | Founding


class Books:
    """A season's accounts, as far as the sheet and the money allow."""

    def __init__(self, known: Known, budget: Budget, barred: Collection[Request] = ()) -> None:
        self.org, self.price, self.barred = known.own, known.rules.build_price, barred
        self.obstacles: list[Obstacle] = []
        self.unmet: list[Unmet] = []
        self.asked = 0
        """The wealth that the whole budget calls for."""
        self.spent = 0
        self.spent_on: Counter[str] = Counter()
        self.wealth_paid: dict[str, int] = {}
        self.repaired: Counter[str] = Counter()
        self.built: list[Work] = []
        self.in_kind: list[InKind] = []
        self.loans: list[Lending] = []
        self.goods: Counter[str] = Counter()
        """The worth paid in kind for each line or work. That for repairs is counted apart."""
        self.repair_goods: Counter[str] = Counter()
        self.missing: Counter[str] = Counter()
        """The worth that is left out of `goods`, as it is not allowed or not in stock."""
        self.wasted = 0
        """The worth paid in kind beyond what did any good."""

        repairs, works = self._repairs(budget), self._works(budget)
        self.income = self._work_resources(known, budget, repairs, works)
        self.funds = self.org.wealth + self.income
        self._pay(budget)
        self._repair(repairs)
        self._build(works)

    @property
    def left(self) -> int:
        return self.funds - self.spent

    @property
    def shortfall(self) -> int:
        return self.asked - self.funds

    @property
    def ruined(self) -> list[Infrastructure]:
        return [each for each in self.org.infrastructure if each.health and not self.health(each)]

    @property
    def sound(self) -> bool:
        return not self.obstacles and not self.unmet

    def paid(self, line: str) -> int:
        return self.wealth_paid[line] + self.goods[line]

    def happiness(self, faction: Faction) -> int:
        return pay.happiness_after(faction, self.paid(faction.name))

    def health(self, each: Infrastructure) -> int:
        return pay.health_after(each, self.paid(each.name), self.repaired[each.name])

    def payment(self, line: Line) -> Payment:
        if isinstance(line, Faction):
            before, after = line.happiness, self.happiness(line)
        else:
            before, after = line.health, self.health(line)
        name = line.name
        return Payment(name, self.paid(name), line.cost, self.goods[name], before, after)

    def price_of(self, work: Work) -> int:
        return work.price if isinstance(work, Founding) else work.max_health * self.price

    def closed(self) -> Org:
        """The org once it has paid, repaired and built."""
        org = self.org.but(
            wealth=min(self.left, MAX_WEALTH),
            factions=tuple(each.but(happiness=self.happiness(each)) for each in self.org.factions),
            infrastructure=tuple(
                each.but(health=self.health(each)) for each in self.org.infrastructure
            ),
        )
        for work in self.built:
            org = _with(org, work)
        return org

    def _repairs(self, budget: Budget) -> dict[str, int]:
        repairs = {}
        for each in self.org.infrastructure:
            if (points := budget.repair.get(each.name, 0)) > each.damage:
                self.obstacles.append(
                    Obstacle(cause="over_repair", name=each.name, wanted=points, most=each.damage)
                )
            if possible := min(points, each.damage):
                repairs[each.name] = possible
        return repairs

    def _works(self, budget: Budget) -> list[Work]:
        """The buildings and foundings for which the sheet has a place."""
        org, works = self.org, []
        foundings = [each for each in org.foundings if each.name in budget.found]
        wanted: list[Work] = [*budget.build, *foundings]
        for work in wanted:
            grown = _with(org, work)
            if name_taken(org, work):
                self.obstacles.append(Obstacle(cause="name_taken", name=work.name))
            elif max(map(len, (grown.resources, grown.factions, grown.infrastructure))) > MAX_ROWS:
                self.obstacles.append(Obstacle(cause="no_room", name=work.name))
            else:
                org = grown
                works.append(work)
        return works

    def _work_resources(
        self, known: Known, budget: Budget, repairs: dict[str, int], works: list[Work]
    ) -> int:
        """Sets aside the units that are paid in kind or lent. Returns what the rest yield."""
        org = self.org
        own = {each.name: each.value for each in org.resources}
        worked = {each.name: each.worked for each in org.resources}
        free = Counter({each.name: each.units for each in org.borrowed} | worked)
        self.obstacles += _overused(org, budget, free)
        payable = {each.name for each in org.lines} | {each.name for each in works}
        for row in budget.in_kind:
            if row.line not in (repairs if row.repair else payable):
                cause: Cause = "no_repair" if row.repair else "no_line"
                self.obstacles.append(Obstacle(cause=cause, name=row.line))
                continue
            units = 0 if row.pairing in self.barred else min(row.units, free[row.resource])
            free[row.resource] -= units
            worth = org.worth(row.resource)
            if row.repair:
                self.repair_goods[row.line] += units * worth
            else:
                self.goods[row.line] += units * worth
                self.missing[row.line] += (row.units - units) * worth
            if units:
                self.in_kind.append(row.but(units=units))
        for loan in budget.lend:
            if loan.to not in known.rivals or loan.resource not in own:
                self.obstacles.append(Obstacle(cause="no_loan", name=loan.resource))
            elif units := min(loan.units, free[loan.resource]):
                free[loan.resource] -= units
                self.loans.append(loan.but(units=units))
        return sum(free[name] * value for name, value in own.items())

    def _pay(self, budget: Budget) -> None:
        names = {each.name for each in self.org.lines} | {each.name for each in self.org.foundings}
        for name in dict.fromkeys((*budget.pay, *budget.repair, *budget.found)):
            if name not in names:
                self.obstacles.append(Obstacle(cause="gone", name=name))
        for line in self.org.lines:
            goods = self.goods[line.name]
            needed = max(line.cost - goods, 0)
            due = budget.pay.get(line.name, needed)
            due = pay.made_up(due, self.missing[line.name], needed)
            self.wealth_paid[line.name] = wealth = min(due, self.left)
            self.asked += due
            self._spend("pay" if isinstance(line, Faction) else "upkeep", wealth)
            useful = 2 * line.cost if isinstance(line, Faction) else line.cost
            self.wasted += max(goods - useful, 0)
            if wealth < due:
                self.unmet.append(Unmet("pay", line.name, wealth, due))

    def _repair(self, repairs: dict[str, int]) -> None:
        for name, points in repairs.items():
            goods = self.repair_goods[name]
            self._ask(points * self.price, goods)
            self.repaired[name] = done = min(points, (self.left + goods) // self.price)
            self._spend("repairs", max(done * self.price - goods, 0))
            if done < points:
                self.unmet.append(Unmet("repair", name, done, points))

    def _build(self, works: list[Work]) -> None:
        for work in works:
            due = self._ask(self.price_of(work), self.goods[work.name])
            if due > self.left:
                self.unmet.append(Unmet("work", work.name, 0, due))
            else:
                self._spend("building" if isinstance(work, Building) else "founding", due)
                self.built.append(work)

    def _spend(self, cause: str, wealth: int) -> None:
        self.spent += wealth
        self.spent_on[cause] += wealth

    def _ask(self, price: int, goods: int) -> int:
        """Enters a price in the books. Returns the wealth still due after the payment in kind."""
        due = max(price - goods, 0)
        self.asked += due
        self.wasted += max(goods - price, 0)
        return due


def name_taken(org: Org, wanted: Work | Request) -> bool:
    """Whether it is a building whose name is already on the sheet."""
    return isinstance(wanted, Building) and has_name((*org.lines, *org.foundings), wanted.name)


def _overused(org: Org, budget: Budget, free: Counter[str]) -> list[Obstacle]:
    used = Counter[str]()
    rows: tuple[InKind | Lending, ...] = (*budget.in_kind, *budget.lend)
    for row in rows:
        used[row.resource] += row.units
    idle = {each.name for each in org.resources if each.idle}
    return [
        Obstacle(
            cause="idle" if name in idle else "overused", name=name, wanted=units, most=free[name]
        )
        for name, units in used.items()
        if units > free[name]
    ]


def _with(org: Org, work: Work) -> Org:
    if isinstance(work, Building):
        built = Infrastructure(health=work.max_health, **work.model_dump())
        return org.but(infrastructure=(*org.infrastructure, built))
    org = org.but(foundings=tuple(each for each in org.foundings if each != work))
    if work.kind == "faction":
        return org.but(factions=(*org.factions, Faction(name=work.name, amount=work.amount)))
    resource = Resource(name=work.name, amount=work.amount, value=work.value)
    return org.but(resources=(*org.resources, resource))
