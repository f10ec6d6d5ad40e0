# Does what the `python` command does, in an interpreter that is running already.
import atexit, builtins, json, os, pkgutil, random, runpy, signal, site, sys, traceback

# Importing one of these does something.
NOT_PRELOADED = {"this", "antigravity"}

signal.signal(signal.SIGUSR1, lambda number, frame: os._exit(1))
sys.excepthook = sys.__excepthook__
sys.meta_path[:] = [finder for finder in sys.meta_path if isinstance(finder, type)]
# Closing the streams that are replaced would close their descriptors.
pyodide_streams = sys.stdin, sys.stdout, sys.stderr
# The first of each loads modules of its own.
runpy.run_path(os.devnull)
traceback.format_exception(NameError("warm", name="warm"))


def preload(names):
    for name in set(json.loads(names)) & sys.stdlib_module_names - NOT_PRELOADED:
        try:
            __import__(name)
        except ImportError:
            pass


def start(request):
    request = json.loads(request)
    script, sys.argv = split_command(request["command"][1:])
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", errors="surrogateescape", newline="\n", closefd=False)
    sys.stdout = sys.__stdout__ = open(1, "w", 8192, "utf-8", "surrogateescape", closefd=False)
    sys.stderr = sys.__stderr__ = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)
    random.seed()
    forget_shadowed_modules()
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__builtins__ = builtins
    os.environ.update(request.get("env", {}))
    if "PYTHONPATH" in os.environ:
        sys.path.insert(1, os.path.abspath(os.environ["PYTHONPATH"]))
        site.execsitecustomize()
    if "prelude" in request:
        exec(request["prelude"], {})
    status = run(script, vars(main))
    atexit._run_exitfuncs()
    # A file that the program left open is written when its variable goes.
    vars(main).clear()
    for stream in sys.stdout, sys.stderr, sys.__stdout__:
        try:
            stream.flush()
        except (AttributeError, ValueError):
            pass
    os._exit(status)


def split_command(words):
    """The text given with -c, if any, and the program's argv. Python's other options are passed over."""
    while words[0].startswith("-") and words[0] != "-c":
        words = words[2:] if words[0] in ("-X", "-W") else words[1:]
    return (words[1], ["-c", *words[2:]]) if words[0] == "-c" else (None, words)


def forget_shadowed_modules():
    """A student's random.py hides the standard module, though that one is loaded here."""
    for name in os.listdir():
        if getattr(getattr(sys.modules.get(name.removesuffix(".py")), "__spec__", None), "has_location", False):
            del sys.modules[name.removesuffix(".py")]


def run(script, names):
    try:
        path = "<string>"
        if script is None:
            names["__file__"] = path = os.path.abspath(sys.argv[0])
            sys.path[0] = os.path.dirname(path)
            with open(path, "rb") as file:
                script = file.read()
        exec(compile(script, path, "exec"), names)
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return request.code or 0
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        error.__traceback__ = error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0
