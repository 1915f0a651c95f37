"""`holmgang ratings` on results from elsewhere: the layouts of CSV, `--columns` and PGN."""

import gzip
import re

import pytest
from conftest import sample_file

# Two sides and their goals.
GAMES = [
    ("Ash", "Elm", 2, 0),
    ("Elm", "Ash", 1, 1),
    ("Ash", "Oak", 10, 9),
    ("Oak", "Ash", 1, 0),
    ("Oak", "Elm", 0, 3),
    ("Elm", "Oak", 0, 0),
    ("Elm", "Ash", 1, 2),
]
POINTS = {"Ash": (3.5, 5), "Elm": (2, 5), "Oak": (1.5, 4)}


def table(header, row, outcomes="||"):
    """`outcomes` has what {r} is for a win, a draw and a loss."""
    lines = [header]
    for a, b, x, y in GAMES:
        r = outcomes.split("|")[1 - (x > y) + (x < y)].format(a=a, b=b)
        lines.append(row.format(a=a, b=b, x=x, y=y, r=r, margin=10 * (x - y) + 5))
    return "\n".join(lines) + "\n"


def rated(holmgang, text, *flags, name="r.csv"):
    holmgang.write(name, text)
    return holmgang.json("ratings", name, *flags)


def points_in(document):
    return {one["name"]: (one["points"], one["matches"]) for one in document["ratings"]}


def refusal(holmgang, text, *flags, name="r.csv"):
    holmgang.write(name, text)
    return holmgang("ratings", name, *flags, status=2).stderr


@pytest.mark.parametrize(
    ("header", "row", "outcomes", "unplayed"),
    [
        ("date,home_team,away_team,home_score,away_score", "1,{a},{b},{x},{y}", "||", "2,Ash,Yew,NA,NA"),
        (
            "Div,HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG,HTR,HS,AS,B365H,B365A",
            "E0,{a},{b},{x},{y},{r},0,1,A,3,9,1.5,2.5,1.9,,",
            "H|D|A",
            "E0,Ash,Yew",
        ),
        ("Home,Away,HG,AG,Res,PH,PD,PA", "{a},{b},{x},{y},{r},2,3,4", "H|D|A", "Ash,Yew,,,,2,3,4"),
        ("Round,Team 1,FT,HT,Team 2", "1,{a},{x}\u2013{y},0-1,{b}", "||", "2,Ash,,,Yew"),
        ("home,visitor,FT,hgoal,vgoal,result", "{a},{b},{x}-{y},{x},{y},{r}", "H|D|A", "Ash,Yew,NA,NA,NA,NA"),
        ("team1,team2,elo1,elo2,score1,score2", "{a},{b},1,2,{x}.0,{y}.0", "||", "Ash,Yew,1,2,,"),
        ("away_team,away_score,home_team,home_score,result", "{b},{y},{a},{x},{margin}", "||", "Ash,,Yew,,"),
        ("Home,Away,Score", "{a},{b},{x}:{y} (0:0)", "||", "Ash,Yew,P-P"),
        ("Home,Away,Result", "{a},{b},{r}", "1|X|2", "Ash,Yew,postponed"),
        ("Home,Away,Outcome", "{a},{b},{r}", "Home win|Draw|AWAY_TEAM", "Ash,Yew,?"),
        ("Team 1,Team 2,Result", "{a},{b},{r}", "H|D|A", "Ash,Yew,"),
        ("home,away,home_goals,away_goals,status", "{a},{b},{x},{y},FINISHED", "||", "Ash,Yew,0,0,SCHEDULED"),
        ("home,away,home_goals,away_goals,winner", "{a},{b},{x},{y},{r}", "{a}||{b}", "Ash,Yew,,,"),
        ("model_a,model_b,winner", "{a},{b},{r}", "model_a|tie (bothbad)|model_b", "Ash,Yew,"),
        (
            "model_a,model_b,response_a,response_b,winner_model_a,winner_model_b,winner_tie",
            '{a},{b},"Yes,\nso",No,{r}',
            "1,0,0|0,0,1|0,1,0",
            "Ash,Yew,Yes,No,0,0,0",
        ),
        ("worker,left,right,label", "w,{a},{b},{r}", "{a}|tie|{b}", "w,Ash,Yew,"),
        ("right,left,winner", "{b},{a},{r}", "left|tie|right", "Ash,Yew,"),
        ("left,right,result", "{a},{b},{r}", "W|D|L", "Ash,Yew,"),
        ("winner,white_id,black_id", "{r},{a},{b}", "white|draw|black", ",Ash,Yew"),
        (
            "white,black,winner,status",
            "{a},{b},{r}",
            "white,mate|,stalemate|black,resign",
            "Ash,Yew,,started",
        ),
        ("Black,White,Result", "{b},{a},{r}", "1-0|½-½|0-1", "Ash,Yew,*"),
        ("a,b,result,score_a,score_b", "{a},{b},{r},0,1", "1|0.5|0", "Ash,Yew,,,"),
        ("winner,loser,result", "{r}", "{a},{b},KO|{a},{b},draw|{b},{a},KO", "Ash,Yew,cancelled"),
        ("winner,loser,draw", "{r}", "{a},{b},no|{a},{b},yes|{b},{a},no", "TBD,TBD,"),
        ("winner,loser,drawn", "{r}", "{a},{b},False|{a},{b},True|{b},{a},False", "TBD,TBD,"),
        ("Winner/tie,,Loser/tie,PtsW,PtsL", "{r}", "{a},,{b},7,3|{a},,{b},3,3|{b},@,{a},7,0", "Ash,@,Yew,,"),
        ("Winner/tie,Loser/tie,Pts,Pts", "{r}", "{a},{b},7,3|{a},{b},3,3|{b},{a},7,0", "Ash,Yew,,"),
        ("Home,Away,Score", "{a},{b},{r}", "2-1 aet|(4) 0\u20130 (2)|0-1 (OT)", "Ash,Yew,"),
        ("White,Black,Result", "{a},{b},{r}", "+ - -|½ - ½|- - +", "Ash,Yew,*"),
        ("home,away,HG,AG", "{a},{b},{x},{y}", "||", "Ash,Yew,-1,-1"),
        ("home,away,HG,AG,state", "{a},{b},{x},{y},{r}", "OK|NS|TX", "Ash,Yew,,,OK"),
        ("left,right,winner,statement", "{a},{b},{r}", "left,Finally|tie,So|right,No", "Ash,Yew,,No"),
    ],
)
def test_a_common_layout_needs_no_flag(holmgang, header, row, outcomes, unplayed):
    document = rated(holmgang, table(header, row, outcomes) + f"{header}\n{unplayed}\n")
    assert points_in(document) == POINTS
    assert document["left_out"] == {"unplayed": 1, "self_matches": 0, "unnamed": 0}


def test_the_columns_and_the_games_left_out_are_told(holmgang):
    document = rated(holmgang, table("Home,Away,HG,AG", "{a},{b},{x},{y}") + "Ash,Elm,,\nOak,Oak,1,0\n")
    assert document["columns"] == {"a": "Home", "b": "Away", "score_a": "HG", "score_b": "AG"}
    told = holmgang("ratings", "r.csv").stderr
    assert "a=Home,b=Away,score_a=HG,score_b=AG" in told
    assert document["notes"] == [
        "Left out 1 game not yet played or not finished.",
        "Left out 1 game in which an agent meets itself.",
    ]
    assert all(note in told for note in document["notes"])


@pytest.mark.parametrize(
    ("heading", "finished", "other"),
    [
        ("status", "Final|Final/OT|Final", "Preview"),
        ("status", "Match Finished|draw|Walkover", "Match Postponed"),
        ("status_type_name", "STATUS_FINAL|STATUS_FULL_TIME|STATUS_FINAL_AET", "STATUS_FIRST_HALF"),
        ("fixture.status.short", "FT|PEN|AET", "1H"),
        ("state", "post|post|post", "pre"),
        ("isResult", "True|True|True", "False"),
        ("status_type_completed", "TRUE|TRUE|TRUE", ""),
        ("status", "|AET|", "postponed"),
    ],
)
def test_a_status_lets_only_finished_games_through(holmgang, heading, finished, other):
    text = table(f"home,away,HG,AG,{heading}", "{a},{b},{x},{y},{r}", finished)
    document = rated(holmgang, text + f"Ash,Elm,0,0,{other}\nAsh,Elm,1,0,{other}\n")
    assert points_in(document) == POINTS
    assert document["notes"] == [
        f"Left out 2 games not yet played or not finished: 2 with '{other}' under '{heading}'."
    ]


def test_level_negative_scores_are_a_draw_where_scores_can_be_negative(holmgang):
    assert points_in(rated(holmgang, "a,b,score_a,score_b\nx,y,-1,-1\nx,y,-1,-3\n"))["x"] == (1.5, 2)


def points_by_advice(holmgang, text):
    """What each flag that the refusal offers gives."""
    offered = re.findall(r"--columns '(.*?)'", refusal(holmgang, text))
    return [points_in(rated(holmgang, text, "--columns", columns)) for columns in offered]


@pytest.mark.parametrize(
    ("headings", "win", "draw", "loss"),
    [
        ("Score", "2-1", "1-1", "2-1"),
        ("Result", "2-1", "1-1 (OT)", "1-2"),
        ("Result", "W", "T", "W"),
        ("PtsW,PtsL", "7,3", "3,3", "7,3"),
        ("Pts,Pts", "7,3", "3,3", "7,3"),
        ("Pts,Pts.1", "7,3", "3,3", "7,3"),
    ],
)
def test_a_winner_with_a_level_score_is_a_choice(holmgang, headings, win, draw, loss):
    text = table(
        f"Winner,Loser,{headings}", "{r}", f"{{a}},{{b}},{win}|{{a}},{{b}},{draw}|{{b}},{{a}},{loss}"
    )
    as_draws, as_wins = points_by_advice(holmgang, text)
    assert as_draws == POINTS
    assert as_wins == {"Ash": (3, 5), "Elm": (3, 5), "Oak": (1, 4)}


@pytest.mark.parametrize("codes", ["1|draw|0", "0|draw|1", "1|0|2", "0|2|1", "1|0|-1"])
def test_one_of_the_flags_offered_for_a_numeric_winner_is_right(holmgang, codes):
    text = table("player1,player2,winner", "{a},{b},{r}", codes)
    assert points_by_advice(holmgang, text).count(POINTS) == 1


def test_a_refusal_names_the_likely_cause(holmgang):
    text = "Cup\nUp,,Down,,Tor\nx,@,y,box,1\n"
    assert re.search("r.csv:2: .*'Up'.*sep=", refusal(holmgang, text))
    assert "among 'Up'" in refusal(holmgang, text, "--columns", "winner=Up,loser=Dwn")
    for date in "01-Feb", "2/1/2024", "02:01:00":
        assert "turned into a date" in refusal(holmgang, f"Home,Away,Result\nx,y,1-0\nx,y,{date}\n")
    for name in "r.csv.gz", "r.pgn":
        (holmgang.folder / name).write_bytes(gzip.compress(text.encode()))
        assert "unpack it" in holmgang("ratings", name, status=2).stderr


def test_tennis_goes_by_names_and_not_by_ids_sets_or_ranking_points(holmgang):
    header = "draw_size,winner_id,winner_name,loser_id,loser_name,score,WPts,LPts\n"
    document = rated(holmgang, header + "32,1,Ash,2,Elm,4-6 6-3 7-6(2),10,900\n32,1,Ash,3,Oak,2-5 RET,1,2\n")
    assert points_in(document) == {"Ash": (2, 2), "Elm": (0, 1), "Oak": (0, 1)}
    rows = "32,1,Ash,2,Elm,W/O,10,900\n32,1,Ash,3,Oak,3-3 RET,10,10\n"
    assert rated(holmgang, header + rows)["ratings"] == document["ratings"]


def test_the_whole_column_decides_between_names_and_sides(holmgang):
    text = "player_a,player_b,winner\nB,A,A\n"
    assert points_in(rated(holmgang, text + "A,C,C\n"))["B"] == (0, 1)
    assert points_in(rated(holmgang, text + "A,C,B\n"))["B"] == (1, 1)
    assert "--columns" in refusal(holmgang, text)
    for role, points in ("winner", 0), ("result", 1):
        chosen = rated(holmgang, text, "--columns", f"a=player_a,b=player_b,{role}=winner")
        assert points_in(chosen)["B"] == (points, 1)


@pytest.mark.parametrize(
    ("header", "row", "outcomes", "columns"),
    [
        ("Heim,Gast,Ergebnis", "{a},{b},{x}:{y}", "||", "a=Heim,b=Gast,result=Ergebnis"),
        ("Heim,Gast,Tipp", "{a},{b},{r}", "H|D|A", "a=heim, b=gast, result=tipp"),
        ("North,South,Best", "{a},{b},{r}", "North|tie|South", "a=North,b=South,winner=Best"),
        ("home,away,FTR", "{a},{b},{r}", "H|D|A", "a=away,b=home,result=FTR"),
        ("Guest,PTS,Host,PTS", "{a},{x},{b},{y}", "||", "a=Guest,b=Host,score_a=PTS#1,score_b=PTS#2"),
        ("up,down,level", "{r}", "{a},{b},0|{a},{b},1|{b},{a},0", "winner=up,loser=down,draw=level"),
        ("a,b,result,x,y", "{a},{b},1,{x},{y}", "||", "a=a,b=b,score_a=x,score_b=y"),
    ],
)
def test_columns_names_any_other_layout(holmgang, header, row, outcomes, columns):
    assert points_in(rated(holmgang, table(header, row, outcomes), "--columns", columns)) == POINTS


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("home,away,home_score,away_score,winner\nx,y,1,0,x\nx,y,1,1,y\n", 3),
        ("home,away,HG,AG,Res\nx,y,1,1,D\nx,y,0,0,\n", 3),
        ("team1,team2,player1,player2,score1,score2\nx,y,p,q,1,0\n", 2),
        ("left,right,winner\nx,y,1\nx,y,0\n", 3),
        ("home,away,result\nx,y,2\nx,y,2\nx,y,0\n", 4),
        ("away,home,score\nx,y,2-1\n", 2),
        ("white,black,winner\nx,y,white\nx,y,\n", 3),
        ("winner,loser,winner_score,loser_score\nx,y,2,1\nx,y,1,1\n", 3),
        ("home,away,result,result\nx,y,H,A\n", 1),
        ("Cup\nHeim,Gast,Ergebnis\nx,y,2:1\n", 2),
    ],
)
def test_what_can_be_read_in_two_ways_is_refused_with_the_flag(holmgang, text, line):
    message = refusal(holmgang, text)
    assert f"r.csv:{line}: " in message
    assert "--columns" in message


@pytest.mark.parametrize(
    ("last", "shown"),
    [
        ("Ash,Elm,two,1,Ash", "'two'"),
        ("Ash,Elm,2,,Ash", "'' under 'score2'"),
        ('Ash,Elm,"1,200",900,', "'1,200'"),
        ("Ash,Elm,250/7,90,", "'250/7'"),
        ("Ash,Elm,2,1,Oak", "'Oak'"),
        ("Ash,,2,1,Ash", "'team2' is missing"),
    ],
)
def test_an_unreadable_cell_is_no_unplayed_game(holmgang, last, shown):
    text = table("team1,team2,score1,score2,winner", "{a},{b},{x},{y},{r}", "{a}|draw|{b}")
    message = refusal(holmgang, text + last)
    assert "r.csv:9: " in message
    assert shown in message


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("x,y,z", "not ROLE=HEADING"),
        ("a=x,b=y", "give the roles"),
        ("a=x,b=y,reslt=z", "did you mean 'result'"),
        ("a=x,b=y,winner=z,codes=1/1", "as in codes=1/2/0"),
        ("a=x,b=x,result=z", "'x' has two roles"),
        ("a=x,b=y,result=w", "names 'w', which is not among 'x', 'y', 'z'"),
    ],
)
def test_bad_columns_are_refused(holmgang, columns, message):
    assert message in refusal(holmgang, "x,y,z\np,q,1\n", "--columns", columns)


def test_a_name_in_full_width_letters_is_pointed_out(holmgang):
    holmgang.write("r.csv", "winner,loser\nAl B,x\nx,\uff21\uff4c\u3000\uff22\n")
    assert "are rated as different agents" in holmgang("ratings", "r.csv").stderr


def test_a_spreadsheet_is_to_be_saved_as_csv(holmgang):
    assert "save it as CSV" in refusal(holmgang, "PK\3\4\0\0", name="r.xlsx")


def game(white, black, result, moves="1. e4 e5", **tags):
    tags = {"Event": "?", **tags, "White": white, "Black": black, "Result": result}
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{moves} {result}\n\n"


def test_pgn_is_read_whatever_surrounds_the_results(holmgang):
    text = r"""
        [Event "Cup \"]
        [White "Ash \"the [tall]\" \\ 2"]
        [Black "O"Elm"]
        [Result "1-0"]
        1. e4 { 0-1 was feared;
        [White "Nobody"]
        [%clk 0:01:00] } e5 (1... c5 (1... e6 *) 0-1) 2. 0-0 $1 ; 0-1 {
        % 0-1 {
        1-0
        [White "Oak"] [Black "Yew"] [Result "1/2-1/2"]
        [White "Oak"] [Black "Yew"] 1. d4 0-1
        """
    text = "\n".join(line.strip() for line in text.splitlines())
    text += game("Oak", "Fir", "*") + game("Oak", "?", "1-0") + game("Oak", "Yew", "0-0")
    document = rated(holmgang, text, name="games.txt")
    assert points_in(document) == {
        'Ash "the [tall]" \\ 2': (1, 1),
        'O"Elm': (0, 1),
        "Oak": (0.5, 3),
        "Yew": (1.5, 3),
    }
    assert document["left_out"] == {"unplayed": 1, "self_matches": 0, "unnamed": 1}


def test_accents_in_pgn_are_one_name_however_they_are_saved(holmgang):
    composed = game("Zo\u00eb", "x", "1-0")
    assert points_in(rated(holmgang, composed + game("Zoe\u0308", "x", "0-1")))["Zo\u00eb"] == (1, 2)
    (holmgang.folder / "old.pgn").write_bytes(composed.replace("\n", "\r\n").encode("latin-1"))
    assert points_in(holmgang.json("ratings", "old.pgn"))["Zo\u00eb"] == (1, 1)


@pytest.mark.parametrize(
    ("opening", "second", "paired"),
    [
        ({"FEN": "8/{n} w", "Round": "{n}"}, {}, True),
        ({"FEN": "8/8 w", "Round": "{n}"}, {}, True),
        ({"moves": "1. a{n} {{book}} e5", "Round": "{n}"}, {"moves": "1. a{n} {{book}} c5"}, True),
        ({"FEN": "8/{n} w", "Round": "{n}"}, {"Round": "1{n}"}, True),
        ({"Round": "{n}"}, {}, False),
        ({"FEN": "8/8 w", "Round": "?"}, {}, False),
        ({"FEN": "8/{n} w", "Round": "{n}"}, {"FEN": "7/{n} w"}, False),
        ({"FEN": "8/{n} w", "Round": "{n}"}, {"Event": "Other"}, False),
    ],
)
def test_pgn_games_are_a_pair_only_from_one_set_opening(holmgang, opening, second, paired):
    games, rows = [], ["a,b,result,pair"]
    for n, results in enumerate([("1-0", "1-0")] * 3 + [("1-0", "0-1")]):
        for sides, result, tags in zip(("xy", "yx"), results, (opening, opening | second), strict=True):
            games.append(game(*sides, result, **{tag: value.format(n=n) for tag, value in tags.items()}))
            rows.append(f"{sides[0]},{sides[1]},{result},{n if paired else ''}")
    from_pgn = rated(holmgang, "".join(games[::2] + games[1::2]), name="r.pgn")
    assert from_pgn["ratings"] == rated(holmgang, "\n".join(rows))["ratings"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            game("x", "y", "1-0", "1. e4 {good") + game("x", "y", "0-1", "1. e4 {bad}"),
            ":13: a comment is never",
        ),
        (game("x", "y", "1-0", "1. e4 {good"), ":13: a comment is never closed"),
        (game("x", "y", "1-0", "1. e4 0-1 ;"), ":8: the Result tag says '1-0', but the moves end in '0-1'"),
        (game("x", "y", "white"), ":8: the result must be"),
        ('[White "x]\n', ":8: a tag must be written"),
        ("1. e4 1-0\n", ":8: the game has no White tag"),
    ],
)
def test_broken_pgn_is_refused_with_its_line(holmgang, text, message):
    assert "r.pgn" + message in refusal(holmgang, game("x", "y", "1-0") + text, name="r.pgn")


@pytest.mark.parametrize(
    "ending",
    ["-clean.csv", "-goals.csv", "-league.csv", "-left-right.csv", "-winner-named.csv", "-chess.csv", ".pgn"],
)
def test_ordinary_files(holmgang, ending):
    file = sample_file("ordinary", f"results{ending}")
    found = [(r["name"], round(r["elo"]), r["matches"]) for r in holmgang.json("ratings", file)["ratings"]]
    assert found == [("Otters", 93, 8), ("Herons", 0, 8), ("Voles", -93, 8)]
