/* From site.py and getpath.py of Python 3.9 to 3.15, and the imports that fail as they start. */
#include "review/interpreter.h"

#include "parse/text.h"

/* sys.stdlib_module_names of those versions. */
static bool is_standard_module(struct str name)
{
    static const char names[] =
        "abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit "
        "audioop base64 bdb binascii binhex bisect builtins bz2 cProfile calendar cgi cgitb "
        "chunk cmath cmd code codecs codeop collections colorsys compileall compression "
        "concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses "
        "dataclasses datetime dbm decimal difflib dis distutils doctest email encodings "
        "ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch formatter fractions "
        "ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib "
        "heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress "
        "itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal "
        "math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt "
        "ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle "
        "pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile "
        "profiling pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random "
        "re readline reprlib resource rlcompleter runpy sched secrets select selectors shelve "
        "shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 "
        "sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct "
        "subprocess sunau symbol symtable sys sysconfig syslog tabnanny tarfile telnetlib "
        "tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib "
        "trace traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest "
        "urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml "
        "xmlrpc zipapp zipfile zipimport zlib zoneinfo ";
    static const char private_names[] =
        "__future__ _abc _aix_support _android_support _apple_support _ast _ast_unparse _asyncio "
        "_bisect _blake2 _bootlocale _bootsubprocess _bz2 _codecs _codecs_cn _codecs_hk "
        "_codecs_iso2022 _codecs_jp _codecs_kr _codecs_tw _collections _collections_abc "
        "_colorize _compat_pickle _compression _contextvars _crypt _csv _ctypes _curses "
        "_curses_panel _datetime _dbm _decimal _elementtree _frozen_importlib "
        "_frozen_importlib_external _functools _gdbm _hashlib _heapq _hmac _imp _interpchannels "
        "_interpqueues _interpreters _io _ios_support _json _locale _lsprof _lzma _markupbase "
        "_math_integer _md5 _msi _multibytecodec _multiprocessing _opcode _opcode_metadata "
        "_operator _osx_support _overlapped _pickle _posixshmem _posixsubprocess _py_abc "
        "_py_warnings _pydatetime _pydecimal _pyio _pylong _pyrepl _queue _random "
        "_remote_debugging _scproxy _sha1 _sha2 _sha256 _sha3 _sha512 _signal _sitebuiltins "
        "_socket _sqlite3 _sre _ssl _stat _statistics _string _strptime _struct _suggestions "
        "_symtable _sysconfig _sysconfigdata__linux_x86_64-linux-gnu "
        "_sysconfigdata_x86_64_conda_linux_gnu _thread _threading_local _tkinter _tokenize "
        "_tracemalloc _types _typing _uuid _warnings _weakref _weakrefset _winapi _wmi _zoneinfo "
        "_zstd ";
    return text_is_listed(name, str_starts(name, STR("_")) ? private_names : names) ||
           str_starts(name, STR("_sysconfigdata"));
}

const char *site_use_of(struct str import_path)
{
    struct str module = top_level_name_of(import_path);
    if (text_is_listed(module, "sitecustomize usercustomize"))
        return "";
    /* Debian's sitecustomize asks for the first. Each of the others is missing on some system. */
    if (text_is_listed(module, "apport_python_hook readline nt posix _winapi _wmi msvcrt winreg"))
        return "Python tries to import this name";
    return NULL;
}

/* "python", "python3.13t", "pythonw.exe", "python313.dll" or "libpython3.so.1.0", for `suffixes`.
 */
static bool is_named_for_python(struct str name, const char *suffixes)
{
    str_eat(&name, STR("lib"));
    struct str word = text_take_while(&name, ascii_is_alpha), part;
    bool fits = text_is_listed(word, "python pythonw pypy pypyw");
    while (fits && str_next(&name, '.', &part))
        fits = !part.len || ascii_is_digit(part.ptr[0]) || text_is_listed(part, suffixes);
    return fits;
}

/* For a file beside the interpreter, in the prefix or in its lib/. */
static const char *use_of_neighbour(struct str name)
{
    if (text_is_listed(name, "pyvenv.cfg pybuilddir.txt") || text_ends_nocase(name, "._pth"))
        return "it decides Python's first sys.path";
    if (is_named_for_python(name, "exe dll so dylib") ||
        text_is_listed(name, "libc.so.6 libm.so.6 libdl.so.2 libpthread.so.0 librt.so.1 "
                             "libutil.so.1 libgcc_s.so.1 vcruntime140.dll"))
        return "in place of the interpreter or a library of its own";
    return is_named_for_python(name, "zip") ? "it is first on sys.path" : NULL;
}

/* A folder without __init__ gives way to a module further along sys.path. */
static bool makes_a_module(struct str path)
{
    path_take_name(&path);
    return !path.len || str_is(module_name_of(path), "__init__");
}

static const char *use_of_script(struct str path)
{
    struct str module = top_level_name_of(path);
    if (str_eq_nocase(path, STR("Modules/Setup.local")))
        return "it decides Python's first sys.path";
    if (makes_a_module(path) && (is_standard_module(module) || str_is(module, "pip")))
        return "every command imports it in place of the module of that name";
    return use_of_neighbour(name_as_stored(path));
}

const char *interpreter_use_of(const struct place *place)
{
    if (place->scheme == SCHEME_SCRIPTS)
        return use_of_script(place->destination);
    const char *use = site_use_of(place->import_path);
    if (use)
        return use;
    struct str module = top_level_name_of(place->import_path);
    /* PYTHONPATH, and with it a --target folder, comes before the standard library. */
    if (place->scheme == SCHEME_SITE ? text_is_listed(module, "encodings site")
                                     : is_standard_module(module))
        return "in place of the standard library's module";
    if (place->scheme != SCHEME_DATA)
        return NULL;
    struct str rest = place->destination, name = path_take_name(&rest);
    while (rest.len && text_is_listed(name, "local lib lib64"))
        name = path_take_name(&rest);
    return rest.len ? NULL : use_of_neighbour(name_as_stored(name));
}
