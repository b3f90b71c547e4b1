def seeds():
    yield (
        b"version https://git-lfs.github.com/spec/v1\n"
        b"ext-0-a sha256:1\noid sha256:%064d\nsize 12\n" % 7
    )
    yield b":(top,exclude)a/b/*.whl\nb/../b/./c"
    yield b":!/:a/c\n../.git/x"
    yield b"b/x*\nb"
    yield b":!/!??"
