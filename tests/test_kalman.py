import json

import numpy as np
import pytest
from filterpy.kalman import KalmanFilter
from numpy.testing import assert_allclose

from chalkstep.cli import main
from core.refusal import Refusal
from drawing.kalman.pictures import picture_of
from drawing.kalman.show import draw
from scenarios.kalman.scenario import KalmanScenario
from scenarios.kalman.tables import measurement_keys
from tests.support import exchange, uploaded
from tests.test_demos import assert_sound

SIZES = [(1, 1), (1, 3), (2, 1), (3, 2), (4, 2), (2, 4), (8, 5), (10, 10)]
MOVING = {
    "transition": [[1, 1], [0, 1]],
    "observation": [[1, 0]],
    "process_noise": [[0, 0], [0, 0]],
    "prior_mean": [0, 0],
    "prior_covariance": [[1, 0], [0, 1]],
}


def kalman(**keys):
    return KalmanScenario.checked(keys)


def random_model(seed, n, m, steps=12, rank=None, partial=False):
    """Nothing about it is symmetric that need not be. With `rank`, the process noise and the prior are singular."""
    random = np.random.default_rng(seed)

    def covariance(size, rank=None):
        factor = random.normal(size=(size, size + 1 if rank is None else rank))
        return (factor @ factor.T).tolist()

    F = random.normal(size=(n, n))
    z = random.normal(size=(steps, m)).astype(object)
    z[random.random(z.shape) < 0.3 * partial] = None
    return kalman(
        transition=(F / np.abs(np.linalg.eigvals(F)).max()).tolist(),
        observation=random.normal(size=(m, n)).tolist(),
        process_noise=covariance(n, rank),
        sensor_noise=covariance(m),
        prior_mean=random.normal(size=n).tolist(),
        prior_covariance=covariance(n, None if rank == 0 else rank),
        measurements=[None if random.random() < 0.2 else row for row in z.tolist()],
    )


def by_conditioning(scenario):
    """Every state given every reading, from their one joint Gaussian."""
    (F, H, Q, R, mean, cov), z = scenario.model(), scenario.readings()
    steps, n = len(z), len(F)
    power = [np.linalg.matrix_power(F, k) for k in range(steps + 1)]
    mix = np.block([[power[t - k] if k <= t else 0 * F for k in range(steps + 1)] for t in range(1, steps + 1)])
    shocks = np.kron(np.eye(steps + 1), Q)
    shocks[:n, :n] = cov
    means, covs, seen = mix[:, :n] @ mean, mix @ shocks @ mix.T, ~np.isnan(z.ravel())
    sensors, noise = np.kron(np.eye(steps), H)[seen], np.kron(np.eye(steps), R)[np.ix_(seen, seen)]
    gain = np.linalg.solve(sensors @ covs @ sensors.T + noise, sensors @ covs).T
    means, covs = means + gain @ (z.ravel()[seen] - sensors @ means), covs - gain @ sensors @ covs
    return means.reshape(steps, n), [covs[t * n : t * n + n, t * n : t * n + n] for t in range(steps)]


def test_the_books_example():
    result = kalman().solve().result()
    assert (result["means"], result["covariances"], result["gains"]) == ([[1.875]], [[[0.75]]], [[[0.75]]])
    assert "1.875, with variance 0.75" in draw(kalman()).frames[-1].say


def test_a_blank_is_a_prediction_with_no_update():
    result = kalman(process_noise=[[1]], measurements=[[2], None, [4]]).solve().result()
    assert_allclose(np.ravel(result["means"]), [4 / 3, 4 / 3, 36 / 11])
    assert_allclose(np.ravel(result["covariances"]), [2 / 3, 5 / 3, 8 / 11])


@pytest.mark.parametrize(("n", "m"), SIZES)
def test_asymmetric_models_agree_with_filterpy(n, m):
    for seed in range(4):
        scenario = random_model(seed, n, m, steps=150 if seed else 3)
        peer = KalmanFilter(n, m)
        peer.F, peer.H, peer.Q, peer.R, peer.x, peer.P = scenario.model()
        means, covs, *_ = peer.batch_filter(np.fromiter(scenario.measurements, dtype=object))
        expected = (means, covs, *peer.rts_smoother(means, covs)[:2])
        result = scenario.solve().result()
        for key, values in zip(
            ("means", "covariances", "smoothed_means", "smoothed_covariances"), expected, strict=True
        ):
            assert_allclose(result[key], values, atol=1e-8, err_msg=key)


@pytest.mark.parametrize(("n", "m"), SIZES[:-1])
@pytest.mark.parametrize("rank", [None, 1, 0])
def test_partial_readings_and_singular_covariances_agree_with_conditioning(n, m, rank):
    for seed in range(4):
        scenario = random_model(seed, n, m, rank=rank, partial=True)
        (means, covs), result = by_conditioning(scenario), scenario.solve().result()
        assert_allclose(result["means"][-1], means[-1], atol=1e-8)
        assert_allclose(result["covariances"][-1], covs[-1], atol=1e-8)
        assert_allclose(result["smoothed_means"], means, atol=1e-4)
        assert_allclose(result["smoothed_covariances"], covs, atol=1e-4)


def test_a_sharp_sensor_keeps_its_variance_where_the_short_form_gives_zero():
    result = kalman(prior_covariance=[[1e12]], sensor_noise=[[1e-9]]).solve().result()
    assert result["covariances"][0][0][0] == pytest.approx(1e-9, rel=1e-6, abs=0)


def test_smoothing_from_a_vague_prior_is_the_least_squares_line():
    z, design = [1, 3, 2, 5, 6], np.column_stack([np.ones(5), np.arange(5)])
    smoothed = kalman(**MOVING | {"prior_covariance": [[1e10, 0], [0, 1e10]]}, measurements=z).solve().smoothing
    assert_allclose(smoothed.mean[0], np.polyfit(range(5), z, 1)[::-1], atol=1e-6)
    assert_allclose(smoothed.cov[0], np.linalg.inv(design.T @ design), atol=1e-4)


def test_exact_readings_fix_a_line_and_a_third_cannot_be_weighed():
    exact = kalman(**MOVING, sensor_noise=[[0]], measurements=[[1], [4], None])
    assert_allclose(exact.solve().result()["smoothed_means"], [[1, 3], [4, 3], [7, 3]])
    third = exact.but(measurements=[[1], [4], [9]])
    with pytest.raises(Refusal, match=r"step 3 .* both claim to be exact"):
        third.solve()
    assert draw(third).frames[-2].name == "update 2"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"transition": [[1, 0]]}, "“transition” has the wrong shape"),
        ({**MOVING, "observation": [[1], [0]]}, "“observation” has the wrong shape"),
        ({**MOVING, "process_noise": [[1]]}, "“process_noise” has the wrong shape"),
        ({"sensor_noise": [[1, 0], [0, 1]]}, "“sensor_noise” has the wrong shape"),
        ({**MOVING, "prior_covariance": [[1, 0], [0]]}, "“prior_covariance” has the wrong shape"),
        ({"prior_mean": [0, 0]}, "“prior_mean” has 2 numbers"),
        ({"measurements": [[1], [1, 2]]}, "Step 2 of “measurements”"),
        ({"measurements": [[1]] * 20_001}, "“measurements”"),
        ({"transition": [[1e200]]}, "“transition” holds a number beyond"),
        ({**MOVING, "axes": [1, 3]}, "“axes”"),
        ({**MOVING, "process_noise": [[1, 0.5], [0.4, 1]]}, "“process_noise” is not symmetric"),
        ({**MOVING, "prior_covariance": [[1, 1.1], [1.1, 1]]}, "“prior_covariance” is not positive semi-definite"),
        ({**MOVING, "process_noise": [[0, 1e-9], [1e-9, 1]]}, "“process_noise” is not positive semi-definite"),
        ({"sensor_noise": [[-1e-20]]}, "“sensor_noise” is not positive semi-definite"),
        ({**MOVING, "prior_covariance": [[1e13, 0], [0, 1e13]]}, "step 1 .*rounding"),
        ({"transition": [[10]], "measurements": [None] * 400}, "overflows at step 75"),
        ({"sensor_noise": [[0]], "process_noise": [[0]], "prior_covariance": [[0]]}, "At step 1 "),
        ({"observation": [[1], [1]], "sensor_noise": [[0, 0], [0, 0]], "measurements": [[1, 2]]}, "At step 1 "),
    ],
)
def test_a_bad_model_is_refused_by_name(keys, message):
    with pytest.raises(Refusal, match=message):
        kalman(**keys).solve()


@pytest.mark.parametrize(("n", "m"), SIZES)
@pytest.mark.parametrize("view", ["belief", "time"])
def test_any_size_draws_and_a_dragged_measurement_lands_where_it_is_dropped(n, m, view):
    scenario = random_model(1, n, m, steps=4).but(view=view, measurements=[[0.5] * m, None, [1] * m])
    assert_sound(exchange(scenario.but(measurements=[]))[2])
    picture = picture_of(scenario.solve())
    x, y = picture.place(3, picture.seen[3].mean + picture.sightings.H[0])
    _, dragged, show = exchange(scenario, ["drag_measurement", picture.window, x, y, 3])
    assert_sound(show)
    assert dragged.measurements[:2] == scenario.measurements[:2]
    assert_allclose(picture.place(3, picture_of(dragged.solve()).seen[3].mean), (x, y), atol=0.3)


def test_ten_thousand_steps_settle_on_the_golden_ratio_in_a_small_show():
    scenario = kalman(process_noise=[[1]], measurements=[[t % 7] for t in range(10_000)])
    assert scenario.solve().filtering.cov[-1].item() == pytest.approx((5**0.5 - 1) / 2)
    show = draw(scenario)
    assert show.pace and len(json.dumps(show.packed())) < 1_000_000


@pytest.mark.parametrize(
    ("text", "measurements"),
    [
        ("2\n\n4\n", [[2], None, [4]]),
        ("z\n\n2\nNA\n4\n\n\n", [None, [2], None, [4]]),
        ("x,y\n1,2\n,\n3,\n,\n", [[1, 2], None, [3, None], None]),
        ("1,\n2,5\n", [[1, None], [2, 5]]),
        (",\n1,2\n", [None, [1, 2]]),
        ("x,y\n1,\n2,\n", [[1, None], [2, None]]),
        ("t,z\n1,2\n2,\n3,4\n", [[2], None, [4]]),
        ("Radar log\nwhen;z\n2024-01-01;2,5\n2024-01-02;\n", [[2.5], None]),
        ("x\ty\n1\t\n\t2\n", [[1, None], [None, 2]]),
        ("height (m)\n1.5\n2.5\n", [[1.5], [2.5]]),
        ("z\n1,5\n2,5\n", [[1.5], [2.5]]),
        ("x,y\n1,2\n\n3,4\n", [[1, 2], [3, 4]]),
        ("t,z\n1,2\n,\n \n2,4\n---,---\nTotal,6\n", [[2], [4]]),
        ("date,z\n2024-01-01,\n2024-01-02,−3\n", [None, [-3]]),
        ("z,date,Remarks\n1,2024-01-01,checked\n2,2024-01-02,\n", [[1], [2]]),
        ("Radar log, 2024\nx,y\n1,2\n", [[1, 2]]),
        ("Radar log 2024\nx y\n1 2\n3 4\n", [[1, 2], [3, 4]]),
        ("@relation r\n@attribute z real\n@data\n1\n?\n", [[1], None]),
    ],
)
def test_a_table_keeps_its_gaps(text, measurements):
    assert measurement_keys(text.encode())[0]["measurements"] == measurements


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no measurements"),
        ("x,y\n", "no measurements"),
        ("z\n1\nlost\n3\n", "Row 2 of column “z” holds “lost”"),
        ("day,z\nMon,1\nTue,lost\nWed,3\n", "Row 2 of column “z” holds “lost”"),
        ("t,z\n1,about 2\n2,3\n3,4\n", "Row 1 of column “z” holds “about 2”"),
    ],
)
def test_a_bad_table_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        measurement_keys(text.encode())


def test_a_table_comes_in_by_paste_upload_and_command(tmp_path, capsys):
    table = "t,z\n1,2\n2,\n3,4\n"
    for edit in (["paste_table", table], ["upload_table", uploaded(table)]):
        assert exchange(kalman(), edit)[1].measurements == ((2,), None, (4,))
    (tmp_path / "s.json").write_text('{"demo": "kalman", "process_noise": [[1]]}')
    (tmp_path / "z.csv").write_text(table)
    assert main(["solve", str(tmp_path / "s.json"), "--data", str(tmp_path / "z.csv"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["means"][2] == [pytest.approx(36 / 11)]


def test_a_new_state_or_sensor_changes_no_estimate_and_can_be_deleted():
    grown = exchange(kalman(), ["add_state"], ["add_sensor"])[1]
    assert (grown.observation, grown.solve().result()["means"]) == (((1, 0), (0, 1)), [[1.875, 0]])
    assert exchange(grown, ["delete_sensor", 1], ["delete_state", 1])[1] == kalman()
