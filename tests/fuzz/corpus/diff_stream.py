LOG = r"""commit 0123abcd
Author: A

    subject

diff --git a/a-1-py3-none-any.whl b/a-1-py3-none-any.whl
deleted file mode 100644
index abcd123..0000000
--- a/a-1-py3-none-any.whl
+++ /dev/null
@@ -1,2 +0,0 @@
-=== a.py
- pass
\ No newline at end of file
Submodule s 1234..5678:
diff --git a/text b/text
index abcd123..abcd124 100644
--- a/text
+++ b/text
@@ -1,2 +1,2 @@ name

-a
+b
diff --git "a/\303\251.whl" "b/\"b\t.whl"
old mode 100644
new mode 100755
similarity index 100%
rename from "\303\251.whl"
rename to "\"b\t.whl"
diff --git "a/\303.whl" "b/\303.whl"
new file mode 120000
index 0000000..abcd123
Binary files /dev/null and b/x differ
abcd123 next
"""


def seeds():
    lines = LOG.splitlines()
    yield LOG.encode()
    yield "".join(f"\x1b[1m{line}\x1b[m\n" for line in lines).encode()
    yield ("* | " + "\n\x1b[31m|\x1b[m | ".join(lines)).encode()
    yield LOG.replace("+b\n", "+" + "b" * 70_000 + "\n").encode()
