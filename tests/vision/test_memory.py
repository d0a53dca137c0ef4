import cv2
import numpy as np
import pytest

from fifthcard.protocol import parse_card
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import box, centre, homography
from fifthcard.vision.memory.likeness import match
from fifthcard.vision.memory.memory import BACK, Memory, Sight
from fifthcard.vision.memory.recall import Recall
from fifthcard.vision.memory.sights import sight_at
from fifthcard.vision.table import Basis, Doubt, Reading, Table
from odd_deck import face

HERE, THERE = box(40, 40, 160, 208), np.float32([[250, 60], [350, 75], [345, 200], [225, 180]])


def frame(card, corners=HERE, cloth=(60, 105, 25)):
    picture, matrix = np.full((260, 400, 3), cloth, np.uint8), homography(box(0, 0, 200, 280), corners)
    cv2.warpPerspective(card, matrix, (400, 260), picture, borderMode=cv2.BORDER_TRANSPARENT)
    return picture


def knowing(name, picture):
    memory = Memory()
    memory.keep(name, Sight(picture, HERE))
    return memory


def doubt(corners, **more):
    return Table((Reading(corners, None, 0.3, Doubt.UNCLEAR, **more),))


def settled(recall, *look):
    """At the second look, when the cards are seen to be at rest."""
    return [recall.settle(*look) for _ in range(2)][-1]


def recalled(memory, picture, corners=HERE, **more):
    table = settled(Recall(memory), doubt(corners, **more), picture)
    return [str(each.card) for each in table.cards if each.card] + [BACK] * len(table.backs)


def with_pips(club, ink=20):
    """The queen's drawing, with a club or a spade in place of each large pip."""
    card = face("QS").copy()
    for _ in range(2):
        card[22:76, 130:176] = 235
        lobes = [(144, 53), (162, 53), (153, 37)]
        for lobe in lobes[: 2 + club]:
            cv2.circle(card, lobe, 9, (ink,) * 3, -1)
        points = [(153, 45), (147, 70), (159, 70)] if club else [(153, 27), (136, 49), (170, 49)]
        cv2.fillConvexPoly(card, np.array(points), (ink,) * 3)
        card = cv2.flip(card, -1)
    return card


@pytest.mark.parametrize("flip", [None, -1, 1])
def test_a_card_is_known_elsewhere_in_other_light_upside_down_and_mirrored(flip):
    card = face("QS") if flip is None else cv2.flip(face("QS"), flip)
    amber = frame(card, THERE, (200, 200, 210)) * np.linspace(0.4, 0.8, 400)[:, None] * (0.5, 0.75, 1)
    noisy = cv2.convertScaleAbs(amber + np.random.default_rng(0).normal(0, 2, amber.shape))
    assert recalled(knowing("QS", frame(face("QS"))), noisy, THERE + np.float32((4, -3))) == ["QS"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda picture: picture,
        lambda picture: cv2.GaussianBlur(picture, (0, 0), 1.6),
        lambda picture: cv2.convertScaleAbs(picture, alpha=0.42, beta=145),
    ],
    ids=["sharp", "soft", "faint"],
)
def test_the_same_drawing_with_another_pip_is_another_card(spoil):
    club, spade = (spoil(frame(with_pips(club))) for club in (True, False))
    memory = knowing("QC", club)
    assert (recalled(memory, club), recalled(memory, spade)) == (["QC"], [])


def test_a_card_that_differs_only_in_its_index_is_another_card():
    other = face("QS").copy()
    other[8:36, 6:30], other[-36:-8, -30:-6] = face("4H")[8:36, 6:30], face("4H")[-36:-8, -30:-6]
    assert recalled(knowing("QS", frame(face("QS"))), frame(other)) == []


def test_a_card_that_is_too_blurred_or_small_to_tell_is_left_in_doubt():
    memory, small = knowing("QS", frame(face("QS"))), HERE / 3
    assert recalled(memory, cv2.GaussianBlur(frame(face("QS")), (0, 0), 4)) == []
    assert (
        recalled(
            memory,
            cv2.resize(frame(face("QS")), None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA),
            small,
        )
        == []
    )


def test_a_card_is_tried_again_when_the_camera_has_focused():
    sharp, recall = frame(face("QS")), Recall(knowing("QS", frame(face("QS"))))
    pictures = cv2.GaussianBlur(sharp, (0, 0), 3), sharp
    assert [str(settled(recall, doubt(HERE), each).cards[0].card) for each in pictures] == ["None", "QS"]


def test_a_trusted_reading_is_never_overruled():
    picture, recall = frame(face("QS")), Recall(knowing("KH", frame(face("QS"))))
    assert settled(recall, doubt(HERE), picture).cards[0].basis is Basis.MEMORY
    trusted = Table((Reading(HERE, parse_card("QS"), 0.999, None),))
    assert settled(recall, trusted, picture) == trusted


def test_what_was_recalled_does_not_outlast_its_pixels_or_its_memory():
    club, spade = (frame(with_pips(club)) for club in (True, False))
    one, other = Recall(memory := knowing("QC", club)), Recall(memory)
    assert all(settled(each, doubt(HERE), club).cards[0].card for each in (one, other))
    assert one.settle(doubt(HERE), spade).cards[0].card is None
    memory.forget(lambda each: True)
    assert other.settle(doubt(HERE), club).cards[0].card is None


def test_a_card_in_an_unsteady_hand_is_read_but_one_in_flight_is_not_even_tried():
    def cards(shifts):
        recall, places = (
            Recall(knowing("QS", frame(face("QS")))),
            [HERE + np.float32(each) for each in shifts],
        )
        return [
            recall.settle(doubt(each), frame(face("QS"), each)).cards[0].card is not None for each in places
        ]

    assert cards([(0, 0), (2, 1), (6, -2), (12, 3)]) == [False, True, True, True]
    assert not any(cards([(0, 0), (25, 0), (50, 0)]))


def test_a_thumb_is_allowed_only_at_the_edge_of_a_card_that_is_held():
    memory = knowing("QS", frame(face("QS")))
    edge, middle = (
        cv2.ellipse(frame(face("QS")), (100, y), (16, 30), 0, 0, 360, (90, 120, 190), -1) for y in (200, 125)
    )
    assert recalled(memory, edge, touched=True) == ["QS"]
    assert recalled(memory, edge) == recalled(memory, middle, touched=True) == []


def test_a_white_back_is_found_with_no_outline_and_no_face_is_taken_for_it():
    memory, place = knowing(BACK, frame(face("back"))), Reading(HERE + np.float32((45, 20)))
    (back,) = settled(Recall(memory), Table(), frame(face("back"), cloth=(230, 230, 230)), [place]).backs
    assert abs(back.centre - centre(HERE)) < 4
    assert not settled(Recall(memory), Table(), frame(face("2C")), [place]).backs


@pytest.mark.parametrize(("middle", "radii"), [((100, 200), (18, 36)), ((150, 195), (28, 40))])
def test_a_white_back_that_is_held_up_is_found_under_a_dark_thumb(middle, radii):
    picture = cv2.ellipse(frame(face("back")), middle, radii, 0, 0, 360, (40, 55, 90), -1)
    place = Reading(HERE + np.float32((20, 10)), held=True)
    assert settled(Recall(knowing(BACK, frame(face("back")))), Table(), picture, [place]).backs


def test_only_a_card_is_cut_out_and_never_the_table():
    place = HERE + np.float32((30, 12))
    assert np.abs(sight_at(place, frame(face("back")), Table()).corners - HERE).max() < 5
    cloth = cv2.resize(np.random.default_rng(0).integers(0, 255, (26, 40, 3), np.uint8), (400, 260))
    assert sight_at(place, cloth, Table()) is None


def test_a_new_name_replaces_the_old_and_one_name_has_only_a_few_pictures():
    memory = knowing("KH", frame(face("QS")))
    for name in ("QS", "QS", "9S", "6C", "4H"):
        memory.keep("QS", Sight(frame(face(name)), HERE))
        assert {each.name for each in memory.known} == {"QS"}
    assert (len(memory.known), recalled(memory, frame(face("QS")))) == (3, [])


def test_nothing_plain_is_taken_for_a_back_with_a_fine_pattern():
    rows, columns = np.indices((280, 200))
    lines = ((rows + 2 * columns) % 28 < 6) | ((rows - 2 * columns) % 28 < 6)
    lattice = np.where(lines[..., None], (240, 170, 110), (150, 70, 30)).astype(np.uint8)
    (known,) = knowing(BACK, frame(lattice)).known
    assert match(known.jpeg, True, Pyramid(frame(lattice)), HERE + 0.5, True)
    wallet = frame(np.full_like(lattice, (35, 60, 100)), HERE + np.float32((-30, 35)), (160, 185, 210))
    assert not match(known.jpeg, True, Pyramid(wallet), HERE, True)
