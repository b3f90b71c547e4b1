/*
 * git_libgit2_init prepares for connections that we never make: it parses every certificate
 * authority of the system, which takes longer than most of our diffs. It has no option against
 * that. The dynamic linker prefers the program's own definitions, so these take the place of the
 * calls that do that work, whichever TLS library libgit2 was built with. No certificate is trusted
 * as a result. Where they are never called, nothing changes.
 */

#define STAND_IN __attribute__((weak, visibility("default")))

STAND_IN int mbedtls_x509_crt_parse_file(void *chain, const char *path);
STAND_IN int SSL_CTX_set_default_verify_paths(void *context);
STAND_IN int libssh2_init(int flags);

/* Each reports success in its library's way. */

int mbedtls_x509_crt_parse_file(void *chain, const char *path)
{
    (void)chain;
    (void)path;
    return 0;
}

int SSL_CTX_set_default_verify_paths(void *context)
{
    (void)context;
    return 1;
}

int libssh2_init(int flags)
{
    (void)flags;
    return 0;
}

#ifdef WHL_STATIC

#include <errno.h>
#include <netdb.h>
#include <pwd.h>
#include <stddef.h>

/* glibc's own would load shared libraries. libgit2 names them for code that we never run. */

int getaddrinfo(const char *host, const char *service, const struct addrinfo *hints,
                struct addrinfo **found)
{
    (void)host, (void)service, (void)hints, (void)found;
    return EAI_FAIL;
}

void freeaddrinfo(struct addrinfo *found)
{
    (void)found;
}

int getpwuid_r(uid_t user, struct passwd *entry, char *room, size_t size, struct passwd **found)
{
    (void)user, (void)entry, (void)room, (void)size;
    *found = NULL;
    return ENOENT;
}

#endif
