def seeds():
    for line in [
        "git -C v -c a=b diff --cached -R -pwU1 --output file --relative=v A...B -- path",
        "git log -p --ext-diff -3 -n 2 --graph --format=%s --diff-merges first-parent -S x --stdin",
        "git-show --color=always -M50 --diff-filter AD --remerge-diff A^! path",
    ]:
        yield line.replace(" ", "\0").encode() + b"\0"
