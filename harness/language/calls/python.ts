// The driver of function exercises in Python. It is one file, which runs as any program does, in a browser too.
import { type CallMode, RECORD_END, RECORD_START, TRACE_REQUEST } from "./records.ts";

export const PYTHON_DRIVER_FILE = "judge-calls.py";

/** The driver's text. It lies in the folder that `entry` and the teacher's `included` files are named from. */
export function pythonDriver(mode: CallMode, entry: string, included: string[]): string {
  const constants = {
    MODE: mode,
    ENTRY: entry,
    INCLUDED: included.filter((name) => /\.py$/i.test(name)),
    RECORD_START,
    RECORD_END,
    TRACE_REQUEST,
  };
  return Object.entries(constants).reduce(
    (text, [name, value]) => `${name} = ${JSON.stringify(value)}\n${text}`,
    DRIVER,
  );
}

// Nothing here imports a module that Python has not loaded already. That keeps a case quick, and a student's file may
// then have any name, such as ast.py.
const DRIVER = String.raw`
import _ast, os, sys

CASE = "<case>"
ROOT = os.path.dirname(os.path.abspath(__file__))
source, is_traced, _ = sys.__stdin__.read().lstrip("\ufeff \t").partition(TRACE_REQUEST)
channel = open(1, "w", encoding="utf-8", errors="backslashreplace", closefd=False)
module = type(sys)(os.path.splitext(os.path.basename(ENTRY))[0].replace("__main__", "main"))
names = vars(module)


def record(kind, text=""):
    try:
        sys.stdout.flush()
    except (AttributeError, ValueError):
        pass
    channel.write(RECORD_START + kind + " " + text.replace(RECORD_END, "") + RECORD_END)
    channel.flush()


def load(name):
    names["__file__"] = path = os.path.join(ROOT, name)
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    try:
        exec(code, names)
    except SystemExit:
        pass


def run(statement):
    if isinstance(statement, _ast.Expr):
        code = compile(_ast.Expression(statement.value), CASE, "eval")
        value = trace(code) if is_traced else eval(code, names)
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        if MODE == "printed" or statement is statements[-1]:
            record("value", repr(value))
        if MODE == "printed" and value is not None:
            names["_"] = value
        return
    code = compile(_ast.Interactive([statement]), CASE, "single")
    try:
        exec(code, names)
    except ModuleNotFoundError as error:
        # A case may import the solution by a name that this student's file does not have.
        if frames_of(error)[-1].tb_frame.f_code is not code:
            raise
        sys.modules[error.name] = module
        exec(code, names)


def trace(code):
    """Evaluates an expression, and records the lines that printed and that gave its value."""
    printed = returned = None

    def place(frame):
        return frame and (frame.f_code.co_filename, frame.f_lineno)

    def watch(frame, event, value):
        nonlocal printed, returned
        if not frame.f_code.co_filename.startswith(ROOT):
            return
        if event == "c_call" and value is print:
            printed = place(frame)
        elif event == "return":
            here = place(frame)
            is_return = is_in_return(*here)
            # With "return helper(x)", the helper is the one that gave nothing.
            is_passed_on = is_return and value is None and returned and returned[2] is None and returned[3] == here
            origin = returned[:2] if is_passed_on else ("returned" if is_return or value is not None else "ended", here)
            returned = (*origin, value, place(frame.f_back))

    sys.setprofile(watch)
    try:
        value = eval(code, names)
    finally:
        sys.setprofile(None)
    places = [("printed", printed)] if printed else []
    if returned and returned[2] is value:
        places.append(returned[:2])
    for kind, (path, line) in places:
        record(kind, os.path.relpath(path, ROOT) + ":" + str(line))
    return value


def is_in_return(path, line, lines_by_path={}):
    if path not in lines_by_path:
        with open(path, "rb") as file:
            nodes = [compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)]
        for node in nodes:
            for field in vars(node).values():
                nodes += [each for each in (field if type(field) is list else [field]) if isinstance(each, _ast.AST)]
        returns = [node for node in nodes if isinstance(node, (_ast.Return, _ast.Lambda))]
        lines_by_path[path] = {each for node in returns for each in range(node.lineno, node.end_lineno + 1)}
    return line in lines_by_path[path]


def frames_of(error):
    """The entries of an error's traceback, without the driver's own and that of an input() that we replaced."""
    entries, entry = [], error.__traceback__
    while entry:
        if entry.tb_frame.f_globals is not globals() and entry.tb_frame.f_code is not getattr(input, "__code__", None):
            entries.append(entry)
        entry = entry.tb_next
    return entries


def report(error, is_loading=False):
    entries, text = frames_of(error), str(error)
    is_in_case = entries and entries[-1].tb_frame.f_code.co_filename == CASE
    is_missing = isinstance(error, (NameError, ImportError)) or getattr(error, "obj", None) is module
    if isinstance(error, EOFError) and "reading a line" in text:
        record("slip", "input-on-load" if is_loading else "input-in-call")
    elif is_in_case and is_missing and "'" in text:
        record("slip", "no-function")
        record("function", text.split("'")[-2 if isinstance(error, AttributeError) else 1])
    elif is_in_case and isinstance(error, TypeError) and "positional argument" in text:
        record("slip", "parameter-count")
        record("function", text.split("(")[0].split(".")[-1])
    record("raised", type(error).__name__ + (text and ": " + text))
    traceback = None
    for entry in reversed(entries):
        traceback = type(entry)(traceback, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    sys.__excepthook__(type(error), error.with_traceback(traceback), traceback)


try:
    statements = compile(source, CASE, "exec", _ast.PyCF_ONLY_AST).body
    used = compile(source, CASE, "exec").co_names
except SyntaxError as error:
    record("invalid", str(error))
    sys.exit(1)

sys.argv[0] = ENTRY
sys.path[:1] = [os.path.dirname(os.path.join(ROOT, ENTRY)), ROOT]
sys.modules.setdefault(module.__name__, module)
try:
    for name in INCLUDED:
        load(name)
    # What the case takes from the teacher's files stays the teacher's, even if the student's tests use the same name.
    given = {name: names[name] for name in used if name in names}
    load(ENTRY)
    names.update(given)
except BaseException as error:
    report(error, is_loading=True)
    sys.exit(1)

status, lines = 0, source.split("\n")
for statement in statements:
    record("step", "\n".join(lines[statement.lineno - 1 : statement.end_lineno]))
    try:
        run(statement)
    except BaseException as error:
        report(error)
        status = 1
        if MODE == "value":
            break
record("done")
sys.exit(status)
`;
