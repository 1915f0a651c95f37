"""Rosters, archives and the downloads of course systems."""

import io
import os
import stat
import struct
import tarfile
import unicodedata
import warnings
import zipfile

import pytest
from leagues import WORKER, League

CODE = "print('a bot')\n"
CLASS = "Name,Email\nAda Lovelace,ada@x.org\nJosé Müller,jm@x.org\nSeán O'Neil-Smith,so@x.org\n"
NAMES = ["Ada Lovelace", "José Müller", "Seán O'Neil-Smith"]
GRADEBOOK = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Bot (7)\n"
    ",,,,,Manual Posting\n"
    "    Points Possible,,,,,10\n"
    '"Lee, Ann",11,s1,al1,A,\n"Lee, Ann",12,s2,al2,A,\n"Müller, José",13,s3,jm,A,\n"Student, Test",99,,,A,\n'
)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Of a name that is there twice.
        for name, content in members.items() if isinstance(members, dict) else members:
            archive.writestr(name, content)
    return packed.getvalue()


def new_league(holmgang, roster, status=0):
    (holmgang.folder / "class.csv").write_bytes(roster if isinstance(roster, bytes) else roster.encode())
    done = holmgang("league", "new", "l", "steal-tower", "--roster", "class.csv", status=status)
    return done.stdout + done.stderr


def imported(holmgang, members, *flags, status=0):
    (holmgang.folder / "all.zip").write_bytes(zipped(members))
    return holmgang.json("league", "import", "l", "all.zip", *flags, status=status)


def files_of(report):
    return {entry["name"]: entry["error"] or entry["files"] for entry in report["imported"]}


def left(report, key="unmatched"):
    return {entry["entry"]: entry["candidates"] for entry in report[key]}


def entrants(holmgang):
    return imported(holmgang, {"nobody.txt": ""}, status=1)["absent"]


def statuses(holmgang):
    return {row["name"]: row["status"] for row in holmgang.json("league", "grades", "l")["students"]}


@pytest.mark.parametrize(
    ("roster", "expected"),
    [
        ("Ada Lovelace\nJosé Müller\n", NAMES[:2]),
        ("Name\nStudent 1\nStudent 2\n", ["Student 1", "Student 2"]),
        ("Lovelace, Ada\nLee, Ann\n", ["Lovelace, Ada", "Lee, Ann"]),
        ("Ada Lovelace,ada@x.org\nJosé Müller <jm@x.org>\n", NAMES[:2]),
        ("Ann Lee\nAnn  Lee\n", ["Ann Lee (1)", "Ann Lee (2)"]),
        ("name,email\nAnn Lee,a@x\nAnn Lee,b@x\nAnn Lee,a@x\n", ["Ann Lee (a@x)", "Ann Lee (b@x)"]),
        ("Students\r\n\r\n;;\r\nNAME;Vorname;E-Mail\r\nMüller;José;\r\n".encode("cp1252"), ["José Müller"]),
        ('\ufeff"First name","Last name","Email address",Groups\nAda,Lovelace,a@x,"Mon, Tue"\n', NAMES[:1]),
        (
            'Identifier,"Full name",Group\n"Participant 1",Ann,Red\n"Participant 2",Bo,red\n'
            '"Participant 3",Cy,"Default group"\n',
            ["Red", "Cy"],
        ),
        ("Student,ID,Section\nPuntos posibles,,\nBo,1,A\nTest Student,2,A\n", ["Bo"]),
        (GRADEBOOK, ["Lee, Ann (11)", "Lee, Ann (12)", "Müller, José"]),
        ('name,canvas_user_id,login_id,group_name,group_id\n"Lee, Ann",1,a,Red,5\nBo,2,b,,\n', ["Red", "Bo"]),
        (
            "identifier,github_username,name\nAda Lovelace,al,ace\nb@x,bo,Bo\nc7,,\n",
            ["Ada Lovelace", "Bo", "c7"],
        ),
        ('"Last Name"\t"First Name"\t"Username"\n"Lovelace"\t"Ada"\t"al"\n'.encode("utf-16"), NAMES[:1]),
        ("# From the office\nName,Campus e-mail\nAnn,a@x\nAnn,b@x\nTotal,2\n", ["Ann (a@x)", "Ann (b@x)"]),
        ("Name,Role\nAda Lovelace,Student\nGrace Hopper,Teacher\n", NAMES[:1]),
    ],
)
def test_rosters(holmgang, roster, expected):
    new_league(holmgang, roster)
    assert entrants(holmgang) == expected


def test_the_columns_and_the_rows_left_out_are_named(holmgang):
    said = new_league(holmgang, GRADEBOOK)
    assert "names from 'Student'; ids from 'ID' and 'SIS User ID' and 'SIS Login ID'" in said
    assert "line 7 is left out: 'Student, Test'" in said


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("Name,Email\n", "it lists no students"),
        ("Ada Lovelace,Red\nAnn Lee,Blue\n", "class.csv:1: cannot tell what these columns hold"),
        ("Name,Email\nLovelace, Ada,a@x\n", "class.csv:2: this row has more cells"),
        ("Name,Team\nAnn,Red\n,Red\n", "class.csv:3: this row has no name"),
        ("Name,Email,Team\nAnn,a@x,Red\nAnn,a@x,Blue\n", "'Ann' is in two teams"),
        ("Name,Team\nAnn,Bo\nBo,\n", "'Bo' is also the name of a team"),
        ("Our class\nAnn,a@x\nBo,b@x\n", "class.csv:1: this row is no known header"),
        ("Name|Email\nAnn|a@x\n", "sep=|"),
        pytest.param("Ann\n" * 5001, "5000 rows at most", id="long"),
    ],
)
def test_a_roster_that_is_unclear_is_refused(holmgang, roster, cause):
    assert cause in new_league(holmgang, roster, status=2)


@pytest.mark.parametrize(
    "paths",
    [
        [f"{name}_{n}_assignsubmission_file{end}bot.py" for n, name in enumerate(NAMES)]
        for end in ("/", "_/", "_")
    ]
    + [
        [f"Lab-{name}_{n}_assignsubmission_file_/bot.py" for n, name in enumerate(NAMES)],
        ["lovelaceada_1_7_bot.py", "müllerjosé_LATE_2_8_bot-1.py", "oneilsmithsen_late_3_9_bot-12.py"],
        ["x/y/lovelace_ada/bot.py", "x/y/Jose Mueller/a/b/bot.py", "x/y/SEAN ONEIL SMITH (1)/bot.py"],
        [unicodedata.normalize("NFD", f"{name}\\bot.py") for name in NAMES],
        ["ada@x.org/bot.py", "jm/bot.py", "./so/bot.py"],
        ["hw-1-ada/bot.py", "hw-1-jm/bot.py", "hw-1-so/bot.py"],
    ],
)
def test_layouts(holmgang, paths):
    new_league(holmgang, CLASS)
    report = imported(holmgang, dict.fromkeys([*paths, "__MACOSX/._x", ".DS_Store"], CODE))
    assert files_of(report) == {name: ["bot.py"] for name in NAMES}
    assert report["unmatched"] == report["absent"] == []


def test_names_from_windows_and_a_download_within_a_zip(holmgang):
    new_league(holmgang, CLASS)
    inner = zipped({"Jos# M%ller/caf#.py": CODE}, zipfile.ZIP_STORED)
    inner = inner.replace(b"Jos# M%ller/caf#", "José Müller/café".encode("cp437"))
    assert files_of(imported(holmgang, {"submissions.zip": inner})) == {"José Müller": ["café.py"]}


def test_canvas_goes_by_its_id_and_takes_its_numbers_off(holmgang):
    new_league(holmgang, GRADEBOOK)
    names = [
        "bot-1.py",
        "helper-2.py",
        "map-1.txt",
        "a-1.csv",
        "a-2.csv",
        f"b-{'0' * 8}{'-0000' * 3}-{'f' * 12}.py",
    ]
    members = {f"leeann_LATE_12_{n}_{name}": "open('map-1.txt')" for n, name in enumerate(names)}
    members |= {"married_11_8_bot-3.zip": zipped({"v-1.py": CODE}), "müllerjosé_77_9_bot.py": CODE}
    report = imported(holmgang, members)
    assert files_of(report) == {
        "Lee, Ann (11)": ["v-1.py"],
        "Lee, Ann (12)": ["a-1.csv", "a-2.csv", "b.py", "bot.py", "helper.py", "map-1.txt"],
    }
    assert [entry["late"] for entry in report["imported"]] == [False, True]
    assert left(report) == {"müllerjosé_77_9_bot.py": []}


def test_moodles_worksheet_tells_namesakes_apart_and_groups_count_once(holmgang):
    rows = ["Ann Lee,", "Ann Lee,", "Bo,Red_1", "Cy,Red_1", "Di,Blue", ","]
    new_league(
        holmgang,
        "Identifier,Full name,Group\n" + "".join(f"Participant {n},{row}\n" for n, row in enumerate(rows)),
    )
    owners = {"Ann Lee_1": "a", "Red 1-Bo_2": "r", "Red 1-Cy_3": "r", "Blue_0": "b", "Participant_5": "p"}
    members = {f"{owner}_assignsubmission_file/{name}.py": CODE for owner, name in owners.items()}
    report = imported(holmgang, members | {"Blue_0_assignsubmission_onlinetext/onlinetext.html": "Hello"})
    assert files_of(report) == {
        "Ann Lee (Participant 1)": ["a.py"],
        "Red_1": ["r.py"],
        "Blue": ["b.py"],
        "Participant 5": ["p.py"],
    }
    assert (len(report["passed_over"]), report["unmatched"]) == (2, [])


def test_a_folder_of_clones(holmgang):
    new_league(holmgang, "identifier,github_username\nAda Lovelace,ada\nAnn Lee,ann-l\nBo Li,bo\n")
    for path in ["ada/bot.py", "ada/.git/HEAD", "not-bo/bot.py", "ann-l/bot.py"]:
        holmgang.write(f"hw-1.0-submissions/hw-1.0-{path}", CODE)
    clones = holmgang.folder / "hw-1.0-submissions"
    (clones / "hw-1.0-ann-l/secret.py").symlink_to(holmgang.folder / "class.csv")
    (clones / "hw-1.0-bo").mkdir()
    os.mkfifo(clones / "hw-1.0-bo/bot.py")
    report = holmgang.json("league", "import", "l", f"{clones}/")
    files = files_of(report)
    assert files["Ada Lovelace"] == ["bot.py"]
    assert "secret.py: it is a link" in files["Ann Lee"]
    assert "no ordinary file" in files["Bo Li"]
    assert left(report) == {"hw-1.0-not-bo": []}


def test_nothing_is_guessed_and_the_teacher_settles_it(holmgang):
    new_league(holmgang, CLASS + "Ann Lee,a@x.org\nAnn Lee,b@x.org\nMarie Curie,\n")
    members = {"Ann Lee/bot.py": CODE, "ada/old.py": CODE, "Ada Lovelace.zip": zipped({"new.py": CODE})}
    members |= {"Anne-Marie Curie_4_assignsubmission_file/bot.py": CODE, "José.py": CODE}
    report = imported(holmgang, members, status=1)
    assert left(report) == {
        "Ann Lee": ["Ann Lee (a@x.org)", "Ann Lee (b@x.org)"],
        "ada": ["Ada Lovelace"],
        "Ada Lovelace.zip": ["Ada Lovelace"],
        "Anne-Marie Curie_4_assignsubmission_file": [],
        "José.py": [],
    }
    words = "league", "import", "l", "all.zip"
    assert "--match 'ENTRY=STUDENT'" in holmgang(*words, status=1).stdout
    for match, cause in [
        ("Ann Lee=Ann Lee", "more than one"),
        ("ada=Zed", "not on the"),
        ("adda=", "'ada'?"),
    ]:
        assert cause in holmgang(*words, "--match", match, status=2).stderr
    report = holmgang.json(
        *words, "--match=Ann Lee=b@x.org", "--match=Ada Lovelace.zip=ada", "--match=José.py="
    )
    assert files_of(report) == {"Ada Lovelace": ["new.py"], "Ann Lee (b@x.org)": ["bot.py"]}
    assert set(left(report, "passed_over")) == {"ada", "José.py"}


def patched(archive, offset, layout, value):
    """With another value in the first member's two headers. `offset` is that in the local one."""
    changed = bytearray(archive)
    for start in (0, archive.index(b"PK\1\2") + 2):
        struct.pack_into(layout, changed, start + offset, value)
    return bytes(changed)


def bad_archives():
    link = zipfile.ZipInfo("bot.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("bot.py"))
    good, bomb = zipped({"bot.py": CODE}), zipped({"bot.py": bytes(33 << 20)})
    half = zipped({"data": bytes(17 << 20)})
    paths = ["../x.py", "/x.py", "a\\..\\..\\x.py", "C:\\x.py"]
    return [(zipped({path: CODE}), "leads outside") for path in paths] + [
        (zipped({"...zip": good}), "holds no files"),
        (zipped({"a\x1b.py": CODE}), "cannot be printed"),
        (zipped({"a/" * 130 + "x.py": CODE}), "longer than 255 bytes"),
        (zipped([(link, "secret.txt")]), "it is a link"),
        (zipped([("a.py", "1"), ("./a.py", "2")]), "two files have this name"),
        (zipped({"a": "", "a.py": "", "a/b.py": ""}), "both a file and a folder"),
        (zipped({f"{n}.py": "" for n in range(501)}), "more than 500 files"),
        (bomb, "more than 32 MiB"),
        (zipped({"a.zip": half, "b.zip": half}), "more than 32 MiB"),
        (patched(bomb, 22, "<I", 100), "checksum"),
        (zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": good})})}), "nested 3 deep"),
        (patched(good, 6, "<H", 1), "without a password"),
        (zipped({"bot.py": CODE}, zipfile.ZIP_LZMA), "Deflate"),
        (good[:-30], "cut short"),
        (zipped({}), "holds no files"),
        (b"Rar!\x1a\x07\x01\x00", "RAR archive"),
        (b"7z\xbc\xaf\x27\x1c", "7z archive"),
        (tar.getvalue(), "tar archive"),
    ]


def test_a_bad_archive_is_broken_and_stops_nobody_else(holmgang):
    cases = bad_archives()
    new_league(holmgang, "Name\nAda\nBo\n" + "".join(f"s{n}\n" for n in range(len(cases))))
    clutter = [
        ".git/HEAD",
        "__pycache__/a.pyc",
        "node_modules/a/b.js",
        "env/pyvenv.cfg",
        "env/lib/a.py",
        "Icon\r",
    ]
    own = {"bot.py": CODE, "lib/a.py": CODE, "model.zip": b"weights"}
    good = zipped({f"bot/{path}": content for path, content in (dict.fromkeys(clutter, "") | own).items()})
    members = {f"s{n}.zip": archive for n, (archive, _) in enumerate(cases)}
    members |= {"Ada.zip": zipped({"inner.zip": good, "__MACOSX/._inner.zip": ""})}
    files = files_of(imported(holmgang, members))
    assert files["Ada"] == list(own)
    status = statuses(holmgang)
    for n, (_, cause) in enumerate(cases):
        assert cause in files[f"s{n}"]
        assert status[f"s{n}"] == "broken"
    assert status["Bo"] == "missing"


def test_a_dry_run_and_a_second_import_add_nothing_and_renamed_files_play(holmgang):
    def news(*flags):
        (holmgang.folder / "all.zip").write_bytes(zipped(members))
        report = league.json("import", "all.zip", *flags)
        return [entry["new"] for entry in report["imported"]], len(league.sql("SELECT id FROM submissions"))

    league = League(holmgang)
    members = {"ada_1_7_bot-1.py": WORKER, "bob_2_8_bot.zip": "no zip"}
    assert news("--dry-run") == ([None, None], 0)
    assert news() == ([True, True], 2)
    assert news() == ([False, False], 2)
    members |= {"ada_1_7_bot-1.py": "import helper\n" + WORKER, "ada_1_9_helper-2.py": ""}
    assert news() == ([True, False], 3)
    league("run")
    assert league.sql("SELECT trial FROM submissions WHERE id = 3") == [("works",)]
    assert {name: row["status"] for name, row in league.grades().items()} == {"Ada": "ok", "Bob": "broken"}


def test_a_download_that_cannot_be_read(holmgang):
    new_league(holmgang, CLASS)
    (holmgang.folder / "empty").mkdir()
    for path, cause in [
        ("none.zip", "No such file"),
        ("class.csv", "no zip file"),
        ("empty", "holds no files"),
    ]:
        error = holmgang("league", "import", "l", path, status=2).stderr
        assert f"{path}: " in error
        assert cause in error
