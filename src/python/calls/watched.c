#include "python/calls/watched.h"

#include <pthread.h>

#include "base/alloc.h"
#include "base/arena.h"
#include "base/map.h"

#define HTTP_VERBS "get post put patch delete head options request"

/* Clients, under each of their names. The class itself is for those that inherit from it. */
#define SESSIONS                                                                          \
    "requests.Session() requests.Session requests.session() requests.sessions.Session() " \
    "requests.sessions.Session"
#define HTTPX_CLIENTS "httpx.Client() httpx.Client httpx.AsyncClient() httpx.AsyncClient"
#define POOLS                                                                         \
    "urllib3.PoolManager() urllib3.ProxyManager() urllib3.poolmanager.PoolManager() " \
    "urllib3.HTTPConnectionPool() urllib3.HTTPSConnectionPool()"

/* Owners that no Python name can have. */
#define NATIVE "<native>"
#define SECRETS "<secrets>"

/* The table. Each of the names counts in each of the owners; spaces separate both. */
static const struct row {
    enum watch watch;
    const char *owners, *names;
} rows[] = {
    {WATCH_PROCESS, "subprocess",
     "run call check_call check_output Popen getoutput getstatusoutput"},
    {WATCH_PROCESS, "os posix nt",
     "system popen startfile posix_spawn posix_spawnp execl execle execlp execlpe execv execve "
     "execvp execvpe spawnl spawnle spawnlp spawnlpe spawnv spawnve spawnvp spawnvpe"},
    {WATCH_PROCESS, "pty", "spawn fork"},
    {WATCH_PROCESS, "asyncio asyncio.subprocess", "create_subprocess_exec create_subprocess_shell"},
    {WATCH_PROCESS, "asyncio.get_event_loop() asyncio.get_running_loop() asyncio.new_event_loop()",
     "subprocess_exec subprocess_shell"},
    {WATCH_PROCESS, "_posixsubprocess", "fork_exec"},
    {WATCH_PROCESS, "_winapi", "CreateProcess"},
    {WATCH_PROCESS, "pexpect", "spawn run"},
    {WATCH_PROCESS, NATIVE,
     "system popen wsystem wpopen posix_spawn posix_spawnp execl execle execlp execv execve execvp "
     "execvpe execveat fexecve wexecv wexecve wexecvp spawnl spawnlp spawnv spawnve spawnvp "
     "wspawnv wspawnve wspawnvp CreateProcessA CreateProcessW CreateProcessAsUserA "
     "CreateProcessAsUserW ShellExecuteA ShellExecuteW ShellExecuteExA ShellExecuteExW WinExec"},

    {WATCH_NETWORK, "socket _socket",
     "socket create_connection create_server getaddrinfo gethostbyname gethostbyname_ex"},
    {WATCH_NETWORK, "socket.socket()", "connect connect_ex sendto"},
    {WATCH_NETWORK, "ssl", "get_server_certificate"},
    {WATCH_NETWORK, "urllib.request six.moves.urllib.request urllib urllib2",
     "urlopen urlretrieve"},
    {WATCH_NETWORK, "urllib.request.build_opener()", "open"},
    {WATCH_NETWORK, "http.client six.moves.http_client httplib", "HTTPConnection HTTPSConnection"},
    {WATCH_NETWORK, "ftplib", "FTP FTP_TLS"},
    {WATCH_NETWORK, "smtplib", "SMTP SMTP_SSL"},
    {WATCH_NETWORK, "poplib", "POP3 POP3_SSL"},
    {WATCH_NETWORK, "imaplib", "IMAP4 IMAP4_SSL"},
    {WATCH_NETWORK, "telnetlib", "Telnet"},
    {WATCH_NETWORK, "xmlrpc.client", "ServerProxy"},
    {WATCH_NETWORK, "asyncio", "open_connection start_server"},
    {WATCH_NETWORK, "asyncio.get_event_loop() asyncio.get_running_loop() asyncio.new_event_loop()",
     "create_connection create_server create_datagram_endpoint"},
    {WATCH_NETWORK,
     "requests requests.api httpx aiohttp.ClientSession() aiohttp.client.ClientSession() " SESSIONS
     " " HTTPX_CLIENTS,
     HTTP_VERBS},
    {WATCH_NETWORK, SESSIONS " " HTTPX_CLIENTS, "send"},
    {WATCH_NETWORK, "httpx " HTTPX_CLIENTS, "stream"},
    {WATCH_NETWORK, "aiohttp urllib3 httplib2.Http() " POOLS, "request"},
    {WATCH_NETWORK, POOLS, "urlopen"},
    {WATCH_NETWORK, "pycurl.Curl()", "perform"},
    {WATCH_NETWORK, "websocket", "create_connection"},
    {WATCH_NETWORK,
     "websockets websockets.client websockets.sync.client websockets.asyncio.client "
     "paramiko.SSHClient()",
     "connect"},
    {WATCH_NETWORK, NATIVE,
     "socket connect getaddrinfo gethostbyname GetAddrInfoW WSASocketA WSASocketW WSAConnect "
     "InternetOpenA InternetOpenW InternetOpenUrlA InternetOpenUrlW WinHttpOpen WinHttpConnect "
     "URLDownloadToFileA URLDownloadToFileW"},
    {WATCH_CLIENT, "requests requests.sessions", "Session session"},
    {WATCH_CLIENT, "httpx", "Client AsyncClient"},
    {WATCH_CLIENT, "aiohttp aiohttp.client", "ClientSession"},
    {WATCH_CLIENT, "urllib3 urllib3.poolmanager", "PoolManager ProxyManager"},
    {WATCH_CLIENT, "urllib3 urllib3.connectionpool", "HTTPConnectionPool HTTPSConnectionPool"},
    {WATCH_CLIENT, "urllib.request", "build_opener"},
    {WATCH_CLIENT, "httplib2", "Http"},
    {WATCH_CLIENT, "pycurl", "Curl"},

    {WATCH_EVAL, "", "exec eval"},
    {WATCH_LOAD, "marshal pickle _pickle cPickle dill cloudpickle", "load loads"},
    {WATCH_LOAD, "pickle _pickle", "Unpickler"},
    {WATCH_LOAD, "runpy", "run_path run_module"},
    {WATCH_LIBRARY, "ctypes", "CDLL PyDLL WinDLL OleDLL"},
    {WATCH_LIBRARY, "ctypes.cdll ctypes.pydll ctypes.windll ctypes.oledll", "LoadLibrary"},

    {WATCH_ENVIRONMENT, "os posix nt", "environ environb"},
    {WATCH_SECRET, SECRETS,
     ".ssh id_rsa id_dsa id_ecdsa id_ed25519 .aws .azure .kube .docker .gnupg .netrc _netrc "
     ".pypirc .npmrc .git-credentials .pgpass .vault-token .bash_history .zsh_history "
     "application_default_credentials.json logins.json key4.db cookies.sqlite wallet.dat "
     "login.keychain-db etc/shadow etc/passwd self/environ serviceaccount/token "
     "AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AZURE_CLIENT_SECRET "
     "GOOGLE_APPLICATION_CREDENTIALS GITHUB_TOKEN GH_TOKEN GITLAB_TOKEN CI_JOB_TOKEN "
     "ACTIONS_RUNTIME_TOKEN ACTIONS_ID_TOKEN_REQUEST_TOKEN NPM_TOKEN PYPI_TOKEN PYPI_API_TOKEN "
     "TWINE_PASSWORD DOCKER_PASSWORD VAULT_TOKEN HF_TOKEN OPENAI_API_KEY ANTHROPIC_API_KEY "
     "SLACK_TOKEN SLACK_BOT_TOKEN DISCORD_TOKEN STRIPE_SECRET_KEY"},

    {WATCH_DECODER, "base64",
     "b64decode standard_b64decode urlsafe_b64decode b32decode b32hexdecode b16decode a85decode "
     "b85decode z85decode decodebytes decodestring"},
    {WATCH_DECODER, "binascii", "a2b_base64 a2b_hex a2b_uu unhexlify"},
    {WATCH_DECODER, "codecs", "decode"},
    {WATCH_DECODER, "zlib gzip bz2 lzma compression.zstd", "decompress"},
    {WATCH_DECODER, "gzip bz2 lzma", "open GzipFile BZ2File LZMAFile"},
    {WATCH_CALLER, "threading", "Thread Timer"},
    {WATCH_CALLER, "multiprocessing", "Process"},
    {WATCH_CALLER, "_thread", "start_new_thread"},
    {WATCH_CALLER, "concurrent.futures.ThreadPoolExecutor()", "submit map"},
    {WATCH_CALLER, "", "map"},
    {WATCH_WRAPPER, "functools", "partial"},
    {WATCH_WRAPPER, "", "compile vars staticmethod"},
    {WATCH_GETATTR, "", "getattr"},
    {WATCH_IMPORT, "importlib", "import_module"},
    {WATCH_IMPORT, "sys", "modules"},
    {WATCH_IMPORT, "sys.modules", "get"},
    {WATCH_IMPORT_TOP, "", "__import__"},
    {WATCH_IMPORT_TOP, "importlib", "__import__"},
};

/* Made once, and kept until the program ends. */
static struct {
    struct map python, last_names, native, secrets;
    struct arena keys;
} known;

static void add_name(enum watch watch, struct str owner, struct str name)
{
    if ((watch_is_call(watch) || watch == WATCH_DECODER) && !str_is(owner, NATIVE))
        map_put(&known.last_names, name, watch);
    if (!owner.len || owner.ptr[0] == '<') {
        bool is_native = str_is(owner, NATIVE);
        map_put(!owner.len  ? &known.python
                : is_native ? &known.native
                            : &known.secrets,
                name, watch);
        return;
    }
    char *key = arena_alloc(&known.keys, owner.len + 1 + name.len);
    memcpy(key, owner.ptr, owner.len);
    key[owner.len] = '.';
    memcpy(key + owner.len + 1, name.ptr, name.len);
    *map_put(&known.python, (struct str){key, owner.len + 1 + name.len}, 0) = watch;
}

static void index_rows(void)
{
    map_reserve(&known.python, 512);
    map_reserve(&known.last_names, 128);
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
        struct str owners = str_from(row->owners), owner = STR_NONE;
        for (bool more = true; more;) {
            more = str_cut(owners, ' ', &owner, &owners);
            for (struct str names = str_from(row->names), name; str_next(&names, ' ', &name);)
                add_name(row->watch, owner, name);
            for (size_t len = 1; len <= owner.len; len++)
                if (len == owner.len || owner.ptr[len] == '.' || owner.ptr[len] == '(')
                    map_put(&known.python, str_head(owner, len), WATCH_PREFIX);
        }
    }
}

static enum watch look_up(const struct map *map, struct str name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, index_rows);
    const size_t *watch = map_get(map, name);
    return watch ? (enum watch) * watch : WATCH_NONE;
}

enum watch watch_of(struct str name)
{
    return look_up(&known.python, name);
}

enum watch watch_of_last_name(struct str name)
{
    return look_up(&known.last_names, name);
}

bool watch_is_secret(struct str word)
{
    return look_up(&known.secrets, word) == WATCH_SECRET;
}

enum watch watch_of_symbol(struct str symbol)
{
    /* Winsock's connect, socket and gethostbyname are mostly imported by number. */
    if (str_eat(&symbol, STR("ws2_32.dll#")) || str_eat(&symbol, STR("wsock32.dll#")))
        return str_is(symbol, "4") || str_is(symbol, "23") || str_is(symbol, "52") ? WATCH_NETWORK
                                                                                   : WATCH_NONE;
    str_eat(&symbol, STR("_")); /* Mach-O, and the C library of Windows */
    return look_up(&known.native, str_head(symbol, str_find_byte(symbol, '$')));
}

void watch_each_in(struct str module, void (*visit)(void *context, struct str name), void *context)
{
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
        bool is_direct = !module.len && !row->owners[0];
        for (struct str owners = str_from(module.len ? row->owners : ""), owner;
             str_next(&owners, ' ', &owner);) {
            is_direct |= str_eq(owner, module);
            if (str_eat(&owner, module) && str_eat(&owner, STR(".")))
                visit(context, str_head(owner, strcspn(owner.ptr, ".( ")));
        }
        for (struct str names = str_from(is_direct ? row->names : ""), name;
             str_next(&names, ' ', &name);)
            visit(context, name);
    }
}
