import pickle
import weakref

from engine.base.model import Model, remembered


class Purse(Model):
    coins: int

    @remembered
    def shares(self, people):
        return [self.coins // people] * people


class Debt(Model):
    coins: int


def test_an_answer_is_worked_out_once_for_each_question():
    purse = Purse(coins=6)
    assert purse.shares(2) is purse.shares(2)
    assert (purse.shares(2), purse.shares(3)) == ([3, 3], [2, 2, 2])


def test_a_changed_copy_does_not_inherit_old_answers():
    purse = Purse(coins=6)
    purse.shares(2)
    assert purse.but(coins=8).shares(2) == [4, 4]


def test_what_is_remembered_is_never_compared_saved_or_sent():
    asked, fresh = Purse(coins=6), Purse(coins=6)
    asked.shares(2)
    assert asked == fresh
    assert asked.model_dump_json() == fresh.model_dump_json()
    assert pickle.dumps(asked) == pickle.dumps(fresh)


def test_equal_values_are_interned_as_one():
    purse = Purse(coins=6).interned()
    assert Purse(coins=6).interned() is purse
    assert Purse(coins=7).interned().coins == 7
    assert type(Debt(coins=6).interned()) is Debt


def test_an_interned_value_is_freed_once_it_is_out_of_use():
    kept = weakref.ref(Purse(coins=6).interned())
    assert kept() is None
