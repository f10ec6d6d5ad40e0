# Records the steps of a run. A step is one line of the student's, with the variables and the output after it.
# The page defines three names before this code: FILES, the student's own; WRONG_AT, the offset of the first wrong byte of
# the output; and KEPT, the range of the steps to record. With no range, the run only counts steps up to the wrong byte.
import atexit, json, os, reprlib, sys, types

MAX_VALUE_LENGTH = 200
NOT_SHOWN = (types.ModuleType, types.FunctionType, types.BuiltinFunctionType, type)

root = os.getcwd()
names_by_path = {path: name for name in FILES for path in (f"{root}/{name}", f"./{name}")}
stdout = sys.stdout
steps, count, running = [], 0, None
brief = reprlib.Repr(maxlist=40, maxtuple=40, maxset=40, maxdict=20, maxdeque=40, maxstring=MAX_VALUE_LENGTH)


def show(value):
    try:
        # reprlib is quick on a large value, but it would sort a small dictionary.
        is_large = isinstance(value, (list, tuple, set, dict, str)) and len(value) > 40
        text = brief.repr(value) if is_large else repr(value)
    except Exception:
        text = f"<{type(value).__name__}>"
    if " object at 0x" in text and hasattr(value, "__dict__"):
        text = f"{type(value).__name__}({', '.join(f'{name}={brief.repr(each)}' for name, each in vars(value).items())})"
    return text if len(text) <= MAX_VALUE_LENGTH else text[:MAX_VALUE_LENGTH] + "…"


def variables(names):
    shown = (pair for pair in names.items() if not isinstance(pair[1], NOT_SHOWN))
    return [[name, show(value)] for name, value in shown if name.isidentifier() and not name.startswith("__")]


def is_students(frame):
    return frame is not None and frame.f_code.co_filename in names_by_path


def printed():
    if not stdout.closed:
        stdout.flush()
    return os.lseek(1, 0, os.SEEK_CUR)


def begin(frame):
    global running
    if not KEPT and printed() > WRONG_AT:
        finish(and_exit=True)
    running = frame, frame.f_lineno


def end(**outcome):
    global count, running
    if not running:
        return
    (frame, line), running = running, None
    count += 1
    if count - 1 in KEPT:
        is_function = frame.f_locals is not frame.f_globals
        step = {"file": names_by_path[frame.f_code.co_filename], "line": line, "printed": printed()}
        step |= {"globals": variables(frame.f_globals), **{name: show(value) for name, value in outcome.items()}}
        if is_function:
            step |= {"function": frame.f_code.co_name, "locals": variables(frame.f_locals)}
        steps.append(step)
    elif KEPT and count > KEPT.stop:
        finish(and_exit=True)


def trace(frame, event, value):
    if not is_students(frame):
        return None
    if event == "line":
        end()
        begin(frame)
    elif event == "exception" and not issubclass(value[0], (StopIteration, GeneratorExit, SystemExit)):
        end(raised=value[1])
    elif event == "return" and running:
        end(**{} if frame.f_locals is frame.f_globals else {"returned": value})
        # The caller's line goes on, and may still print or assign.
        if is_students(frame.f_back):
            begin(frame.f_back)
    return trace


def finish(and_exit=False):
    sys.settrace(None)
    os.makedirs(f"{root}/judge-steps", exist_ok=True)
    with open(f"{root}/judge-steps/steps.json", "w") as file:
        json.dump({"count": count, "steps": steps}, file)
    if and_exit:
        os._exit(0)


atexit.register(finish)
sys.settrace(trace)
