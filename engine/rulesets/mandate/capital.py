"""Every way in which Capital is made, lost, lent and recalled. Each writes its own record."""

from engine.api.facts import OrgId, private

from .books import AnyEntry, Books
from .events import Lent
from .projects import Funds, Project
from .traits import MAX_CAPITAL, Asset


def gain(books: Books, entry: AnyEntry, points: int, cause: str = "") -> None:
    """Add Capital to the reserve of the entry's org, up to its maximum."""
    org = books[entry.org]
    if (points := min(points, org.depleted)) > 0:
        books.book(entry, org.with_reserve(org.reserve + Funds(own=points)), cause)
        entry.post("capital", points)


def write_off(books: Books, entry: AnyEntry, lost: Funds) -> None:
    """Capital that has already been taken from its holder. What was borrowed is lost to both."""
    entry.post("temporary", -lost.temporary)
    entry.post("capital", -lost.own)
    entry.post("borrowed", -sum(lost.borrowed.values()))
    for loan in [each for each in books.world.projects() if each.id in lost.borrowed]:
        share = Funds(own=lost.borrowed[loan.id] * loan.terms.rate)
        books.update(loan.but(funds=loan.funds - share))
        books.entry(loan).note(borrower_lost=True)
        write_off(books, books.entry(loan), share)


def release(books: Books, entry: AnyEntry, funds: Funds, lost: int) -> None:
    """Return an ended project's Capital. Temporary Capital never reaches the reserve."""
    gone = funds.first(max(lost, funds.temporary))
    back, org = funds - gone, books[entry.org]
    books.book(entry, org.with_reserve(org.reserve + back), "refund")
    write_off(books, entry, gone)
    entry.post("refund", back.total)


def change_dot(books: Books, entry: AnyEntry, asset: Asset, dots: int) -> None:
    """Change an Asset, and with it current and maximum Capital, even a maximum that the GM set."""
    org = books[entry.org]
    org = org.but(**{asset: org.rating(asset) + dots})
    if org.max_capital is not None:
        org = org.but(max_capital=min(max(org.max_capital + dots, 0), MAX_CAPITAL))
    books.book(entry, org)
    entry.post(asset, dots, now=org.rating(asset))
    gain(books, entry, dots, "dot")
    trim(books, entry)


def trim(books: Books, entry: AnyEntry) -> None:
    """Capital above the maximum goes from the reserve, then from the newest project."""
    org = books[entry.org]
    if (excess := -org.depleted) <= 0:
        return
    org = org.with_reserve(org.reserve - Funds(own=min(excess, org.reserve.own)))
    for project in reversed(org.projects):
        taken = Funds(own=min(-org.depleted, project.funds.own))
        org = org.with_project(project.but(funds=project.funds - taken))
    books.book(entry, org, "trimmed")
    write_off(books, entry, Funds(own=excess))
    balance_loans(books, org.id)


def balance_loans(books: Books, lender: OrgId) -> None:
    for project in books[lender].projects:
        if project.order.action == "transfer":
            lend(books, project, project.lent)


def lend(books: Books, loan: Project, points: int) -> None:
    """Leave the borrower holding so much. A recall takes the reserve, then the newest project."""
    org = books[loan.order.aim or ""]
    purses = [org.reserve, *(project.funds for project in org.projects)]
    change = points - sum(funds.borrowed.get(loan.id, 0) for funds in purses)
    if not change:
        return
    owed = -change

    def recalled(funds: Funds) -> Funds:
        nonlocal owed
        taken = min(owed, funds.borrowed.get(loan.id, 0))
        owed -= taken
        return funds - Funds(borrowed={loan.id: taken}) if taken else funds

    if change > 0:
        org = org.with_reserve(org.reserve + Funds(borrowed={loan.id: change}))
    else:
        org = org.with_reserve(recalled(org.reserve))
        for project in reversed(org.projects):
            org = org.with_project(project.but(funds=recalled(project.funds)))
    books.put(org)
    books.tell(private(org.id, Lent(**loan.parties, points=change)))
