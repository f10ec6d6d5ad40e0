/**
 * Python code that keeps the text given to `input()` out of the output. It runs before the program, in a namespace of
 * its own. This module is free of Node, so that a page can run the same code.
 *
 * No traceback may show this code. Python 3.11 and later add no frame at a bare `raise`; for older ones, the hook cuts it off.
 */
export const SILENCE_PROMPTS = `import builtins, sys
ask, report = builtins.input, sys.excepthook

def input(*prompt, **keywords):
    try:
        # A wrong call, such as input("Number", i), must fail as it always does.
        return ask(*prompt, **keywords) if len(prompt) > 1 or keywords else ask()
    except BaseException as error:
        error.__traceback__ = None
        raise

def report_without_input(kind, error, first):
    step = first
    while step and step.tb_next:
        if step.tb_next.tb_frame.f_code is input.__code__:
            step.tb_next = None
        step = step.tb_next
    report(kind, error, first)

builtins.input, sys.excepthook = input, report_without_input
`;
