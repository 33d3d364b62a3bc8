import json

from loopback import EXAMPLES


def test_a_sound_set_up_passes(cli, site, model):
    done = cli("doctor", "--corpus-dir", EXAMPLES, **site.env, **model.env)
    assert done.returncode == 0 and "5 searchable" in done.stdout and "stand-in answers" in done.stdout


def test_each_fault_names_the_setting_that_mends_it(cli, model, tmp_path):
    (tmp_path / "a-file").touch()
    model.edit = lambda *_: 401
    done = cli("doctor", "--json", **model.env, CITEWELL_KMS_DIR=tmp_path / "a-file")
    faults = [check["detail"] for check in json.loads(done.stdout)["checks"] if not check["ok"]]
    settings = ["CITEWELL_KMS_DIR", "CORPUS_DIR", "SEARXNG_URL", "OPENAI_API_KEY"]
    assert done.returncode == 1 and all(setting in fault for setting, fault in zip(settings, faults, strict=True))
