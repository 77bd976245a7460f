import base64
import io
from itertools import combinations, pairwise

import numpy as np
import pytest
import soundfile
from hmmlearn.hmm import GaussianHMM
from scipy.fft import dct
from scipy.signal import resample_poly
from scipy.stats import norm

from benchmarks import digits
from core.arrays import dice
from core.refusal import Refusal
from core.speech.bigrams import bigrams
from core.speech.features import COSINES
from core.speech.words import WordModel, first_guess, match, train
from drawing.speech.show import draw
from drawing.speech.story import fixed
from drawing.worked import as_text
from pages.speech import word_named_by
from scenarios.links import to_fragment, to_link
from scenarios.speech.scenario import PRIVATE, SpeechScenario
from scenarios.speech.takes import synthetic_training
from scenarios.speech.voice import PHONES, spoken
from shell import answering, script
from shell.catalog import presets_of
from shell.exchange import Request
from shell.lessons.model import document_from
from tests.support import elements, exchange

NO = spoken("n ow", 50)
MOMENT = {"base": "https://example.org/", "step": 1, "stop": 0, "frame": 1}


def sent(content, name="a.wav"):
    return {"name": name, "size": len(content), "content": base64.b64encode(content).decode()}


def wav(signal, rate=8000, subtype="PCM_16", name="a.wav"):
    soundfile.write(file := io.BytesIO(), signal, rate, subtype, format="WAV")
    return sent(file.getvalue(), name)


def after(*edits, start=None):
    reply, scenario, _ = exchange(start or SpeechScenario(), *edits)
    assert reply["refused"] == {}
    return scenario


def test_at_least_97_percent_of_digits_are_right(data):
    clips = digits.read_clips(data / "digits")
    training, test = ([c for c in clips if c.number in numbers] for numbers in (digits.TRAINING, digits.TEST))
    assert len(training) == len(test) >= 200
    assert digits.right(training, test) >= 0.97 * len(test)


@pytest.mark.parametrize("seed", range(5))
def test_a_match_agrees_with_listing_every_path(seed):
    random = dice(seed)
    model, e = first_guess([3 * random.randn(n, 2) for n in (9, 14)], 3), 3 * random.randn(7, 2)
    scores = {}
    for cuts in combinations(range(1, 7), 2):
        path = np.searchsorted(cuts, np.arange(7), side="right")
        fit = norm.logpdf(e, model.means[path], np.sqrt(model.variances[path])).sum()
        scores[tuple(path)] = fit + np.log(model.transition[path[:-1], path[1:]]).sum()
    found = match(model, e)
    assert found.log_likelihood == pytest.approx(np.logaddexp.reduce(list(scores.values())))
    assert (tuple(found.path), found.log_path) == (max(scores, key=scores.get), pytest.approx(max(scores.values())))


def test_a_round_agrees_with_hmmlearn_and_none_lowers_the_likelihood():
    # The last part is so unlike the others that hmmlearn's paths end in the last state unasked.
    random = dice(0)
    takes = [np.repeat([0, 5, 90], n)[:, None] + 4 * random.randn(sum(n), 2) for n in ([9, 11, 10], [12, 6, 9])]
    rounds = train(takes, 3, 6)
    start, ours = rounds[0].model, rounds[1].model
    peer = GaussianHMM(3, n_iter=1, init_params="", covars_prior=0)
    peer.startprob_, peer.transmat_, peer.means_ = start.prior, start.transition, start.means
    peer.covars_ = start.variances
    peer.fit(np.concatenate(takes), list(map(len, takes)))
    assert isinstance(ours, WordModel) and np.allclose(ours.transition, peer.transmat_)
    assert np.allclose(ours.means, peer.means_) and np.allclose(ours.variances, peer.covars_.diagonal(0, 1, 2))
    assert all(b.expected.log_likelihood >= a.expected.log_likelihood - 1e-9 for a, b in pairwise(rounds))


def test_the_cosines_are_the_standard_transform():
    assert np.allclose(COSINES, dct(np.eye(24), norm="ortho", axis=0)[:13])


def test_bigrams_are_counted_within_sentences_and_sum_to_one():
    factors = bigrams("A b. A c. B a b.", "so a", ["a", "b", "c"])
    assert [phrase[0].probability for phrase in factors] == pytest.approx([0.1 / 3.3, 2.1 / 3.3, 1.1 / 3.3])


def test_each_preset_makes_its_point():
    results = [scenario.solve().result() for scenario in presets_of("speech").values()]
    assert [result["word"] for result in results] == ["yes", "go", "two", "ice cream", "I scream", "tack", "stop"]
    assert results[2]["best_fit"] == "too"


def test_the_states_working_adds_up_to_the_best_path():
    scenario = SpeechScenario()
    assert f"path | yes) = {fixed(scenario.solve().matches[0].log_path)}\n" in as_text(draw(scenario))


@pytest.mark.parametrize(
    ("rate", "subtype"), [(8000, "PCM_U8"), (11025, "PCM_16"), (44100, "PCM_24"), (48000, "FLOAT"), (96000, "PCM_32")]
)
def test_rate_width_channels_silence_loudness_and_offset_do_not_matter(rate, subtype):
    word = np.pad(resample_poly(NO, rate, 8000), rate) * (0.7 if subtype == "PCM_U8" else 0.05)
    channel = word + 0.2 + 1e-4 * dice(0).randn(len(word))
    heard = after(["hear", [wav(np.column_stack([channel, -channel]), rate, subtype)]]).solve()
    assert heard.result()["word"] == "no" and abs(len(heard.signal) - len(NO)) < 500


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (sent(b""), "is empty"),
        (sent(b"RIFF and then nonsense"), "is damaged"),
        (wav(np.zeros(0)), "holds no sound"),
        (wav(np.full(8000, 0.3)), "is silent"),
        (wav(np.full(8000, np.nan), subtype="FLOAT"), "is damaged"),
        (wav(0.1 * dice(0).randn(20_000)), "no word that stands out"),
        (wav(NO[1000:1100]), "too short"),
        (wav(np.tile(NO, 60)), "more than 20 seconds"),
        (wav(np.tile(spoken("s t aa p", 1), 7)), "more than 2 seconds"),
        ({"name": "a.wav", "size": 10**9, "content": ""}, "larger than the limit"),
    ],
)
def test_a_bad_file_gets_a_sentence(file, message):
    reply, scenario, _ = exchange(SpeechScenario(), ["add_takes", 0, [file]])
    assert message in reply["refused"]["0"] and scenario == SpeechScenario()


def test_files_are_sorted_by_name_and_a_bad_one_is_left_out():
    files = [wav(spoken(phones, 1), name=name) for name, phones in [("Up_1.wav", "ah p"), ("no 2.wav", "n ow")]]
    reply, scenario, _ = exchange(SpeechScenario(), ["add_named_takes", [*files, sent(b"x")]], ["hear", [wav(NO)]])
    assert (scenario.names, scenario.solve().result()["word"]) == (["up", "no"], "no")
    assert "Left out: 1 file" in reply["notices"][0]
    assert [word_named_by(name) for name in ("7_anna_0.wav", "Yes (2).wav", "10.wav")] == ["7", "yes", "10"]


@pytest.mark.parametrize(
    ("edits", "message"), [([["delete_word", 0]] * 3, "at least two words"), ([["add_word"]], "no take of “word 5”")]
)
def test_a_half_made_vocabulary_gets_a_sentence_and_stays_editable(edits, message):
    reply, scenario, show = exchange(SpeechScenario(), *edits)
    assert message in reply["parts"][0]["refusal"]
    assert any("data-record" in element[1] for element in elements(show))
    with pytest.raises(Refusal, match=message):
        scenario.solve()


def test_a_typed_prior_leaves_the_rest_to_the_others():
    result = after(["set_prior", 0, "0"], ["set_prior", 1, "1/2"]).solve().result()
    assert list(result["prior"].values()) == pytest.approx([0, 0.5, 0.25, 0.25]) and result["word"] != "yes"


def test_the_shortest_sounds_have_a_frame_for_every_state():
    words = [{"name": name, "takes": [{"phones": name}]} for name in ("h", "b")]
    for phone in PHONES:
        scenario = SpeechScenario.checked({"words": words, "heard": {"phones": phone}, "states": 10})
        assert scenario.solve().result()["alignment"][-1] == 10


def test_recordings_are_linked_only_with_leave_and_a_new_one_withdraws_it():
    recorded = after(["hear", [wav(NO)]])
    with pytest.raises(Refusal, match="out of links"):
        to_link(recorded, "https://example.org", 1)
    reply = exchange(recorded, ["share", MOMENT])[0]
    assert reply["no_link"] == PRIVATE and "v=1&s=" not in str(reply["effects"]) and "svg.qr" not in str(reply)
    assert document_from({"stops": [{"scenario": recorded.model_dump()}]}).private
    allowed = after(["set", "allow_links", True], start=recorded)
    assert to_fragment(allowed) in to_link(allowed, "https://example.org", 1)
    for edit in (["hear"], ["add_takes", 0], ["add_named_takes"]):
        assert after([*edit, [wav(NO)]], start=allowed).private


def test_no_cache_keeps_a_recording_or_what_was_learnt_from_it():
    def held():
        caches = (answering.shared_reply, script.draw, script.result_json)
        return [set(function.cache) for function in caches], synthetic_training.cache_info().misses

    SpeechScenario().solve()
    recorded, before = after(["add_takes", 1, [wav(NO)]]), held()
    lesson = document_from({"stops": [{"scenario": recorded.model_dump(), "note": "{word}"}]})
    for document in (recorded, lesson):
        request = Request(fragment=to_fragment(document), edits=[["export", "html", MOMENT]])
        assert b'"download"' in answering.answer(document.demo, request)
    assert held() == before
