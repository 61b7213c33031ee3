"""A worker's process, which runs the calls sent to it until its input ends."""

import os
import pickle
import sys
import traceback

from engine.base.model import Refusal


def serve(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    calls, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # so that nothing printed is taken for an answer
    while True:
        try:
            function, arguments = pickle.load(calls)
        except EOFError:
            return
        try:
            answer = "done", function(*arguments)
        except Refusal as refusal:
            answer = "refused", str(refusal)
        except Exception as fault:
            # The fault's message is left out, because it may quote an order.
            stack = "".join(traceback.format_tb(fault.__traceback__))
            answer = "broke", f"{type(fault).__name__} in a worker\n{stack}"
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    serve(int(sys.argv[1]))
