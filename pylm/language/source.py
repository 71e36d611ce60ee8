"""Find the text of the Python call that a frame is making."""

import ast
import itertools
import linecache
import sys
from types import FrameType


def calling_text(frame: FrameType) -> tuple[ast.Call, str] | None:
    """Return the call under way in `frame`, and the text it was parsed from, if the source is at hand."""
    # Each two bytes of code have one entry of positions (PEP 657).
    positions = next(itertools.islice(frame.f_code.co_positions(), frame.f_lasti // 2, None), None)
    first, last, start, stop = positions or (None,) * 4
    if not first or not last or start is None or stop is None:
        return None
    lines = [line.encode() for line in _source_lines(frame)[first - 1 : last]]
    if len(lines) != last - first + 1:
        return None
    lines[-1] = lines[-1][:stop]
    lines[0] = lines[0][start:]
    try:
        text = f"({b''.join(lines).decode()})"
        node = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError):  # the file has changed since it was compiled
        return None
    return (node, text) if isinstance(node, ast.Call) else None


def _source_lines(frame: FrameType) -> list[str]:
    code = frame.f_code
    if lines := linecache.getlines(code.co_filename, frame.f_globals):
        return lines
    # Newer Pythons file what is typed at the prompt under its code object.
    if (from_code := getattr(linecache, "_getlines_from_code", None)) and (lines := from_code(code)):
        return lines
    if code.co_filename == "<string>" and sys.argv[:1] == ["-c"] and len(sys.orig_argv) > len(sys.argv):
        command = sys.orig_argv[-len(sys.argv)]
        if _compiles_to(command, frame):
            return command.splitlines(keepends=True)
    return []


def _compiles_to(command: str, frame: FrameType) -> bool:
    """Tell the program of `python -c` from other text that runs under the name "<string>"."""
    try:
        pending = [compile(command, "<string>", "exec", dont_inherit=True)]
    except SyntaxError:
        return False
    for code in pending:
        pending.extend(constant for constant in code.co_consts if hasattr(constant, "co_code"))
    return frame.f_code in pending
