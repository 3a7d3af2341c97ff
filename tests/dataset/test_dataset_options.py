import pytest

import lifegen

TOML = '# Zoë\'s set\nseed = 7\nstories = 4\nitems = 12\nstart = 2028-02-29\nexclude-plotlines = ["move", "diet"]\n'


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"plotlines": "mvoe"}, "did you mean 'move'"),
        ({"exclude_plotlines": ["rumor"]}, "did you mean 'rumour'"),
        ({"preset": "pasport"}, "did you mean 'passport'"),
        ({"storys": 3}, "did you mean 'stories'"),
        ({"split": "dev"}, "unknown split"),
        ({"stories": 0}, "stories must be from 1"),
        ({"stories": 2.5}, "whole number"),
        ({"stories": 10**9 + 1}, "1,000,000,000"),
        ({"items": -1}, "items must be from 4"),
        ({"items": 3}, "items must be from 4"),
        ({"items": 20_001}, "20,000"),
        ({"filler": 2_000_001}, "2,000,000"),
        ({"start": "2027-02-30"}, "real date"),
        ({"start": "03/04/2027"}, "YYYY-MM-DD"),
        ({"items": 5, "plotlines": "move,diet,rumour"}, "too few items"),
        ({"twins": True, "stories": 3}, "even"),
        ({"plotlines": "move", "exclude_plotlines": "move"}, "both"),
        ({"seed": None}, "seed is needed"),
        ({"seed": "7"}, "whole number"),
        ({"workers": 0}, "workers must be"),
        ({"plugins": "no_such_module:Thing"}, "cannot load plugin"),
        ({"templates": "no/such/folder"}, "templates must be a folder"),
        ({"config": "no_such.toml"}, "cannot read the config file"),
        ({"config": 3}, "config must be"),
    ],
)
def test_a_bad_option_is_refused_before_any_story_is_made(options, cause):
    with pytest.raises(lifegen.LifegenError, match=cause):
        lifegen.generate(**{"seed": 7, **options})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_config_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "c.toml").write_text(TOML, encoding=encoding, newline=newline)
    typed = lifegen.generate(seed=7, stories=4, items=12, start="2028-02-29", exclude_plotlines="diet,move")
    assert lifegen.generate(config=tmp_path / "c.toml").config == typed.config


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"seed = 7\nstories = \n", r"c\.toml is not valid TOML.*line 2"),
        (b"seed = 7\nstorys = 2\n", r"c\.toml: unknown option 'storys'; did you mean 'stories'"),
        (b"seed =\xc2\xa07\n", r"line 1.*'seed =\\xa07'"),
        (b"seed = '7'\n", "without quotes"),
        (b"[lifegen]\nseed = 7\n", "top of the file"),
        (b"seed = 7\nworkers = 2\n", "--workers"),
        (b"seed = 7\nexclude-plotlines = []\nexclude_plotlines = []\n", "twice"),
        (b"\xef\xbb\xbfseed = 7 # Zo\xeb\n", "UTF-8"),
        (b"seed = 7\ntwins = 'yes'\n", "true or false"),
    ],
)
def test_a_broken_config_names_the_cause(tmp_path, text, cause):
    (tmp_path / "c.toml").write_bytes(text)
    with pytest.raises(lifegen.LifegenError, match=cause):
        lifegen.generate(config=tmp_path / "c.toml")


def test_keywords_override_a_config():
    config = lifegen.generate(config=lifegen.Config(seed=3, twins=True, items=12), seed=0, twins=False).config
    assert (config["seed"], config["twins"], config["items"]) == (0, False, 12)


def test_templates_in_a_config_count_from_its_folder(tmp_path):
    (tmp_path / "words").mkdir()
    (tmp_path / "words" / "mine.jinja").write_text("== diet.advised\n- (decision) Try {{ value }}, they said.\n")
    (tmp_path / "c.toml").write_text("seed = 1\nstories = 1\nitems = 8\ntemplates = 'words'\n")
    assert [each["name"] for each in lifegen.generate(config=tmp_path / "c.toml").manifest["templates"]] == [
        "mine.jinja"
    ]
