"""The day's score and the round in progress, kept in one file so that they outlast a restart and agree.

Two stages may share it. Each adds its own rounds, and the bookmark is that of the last to do anything.
"""

import time
from functools import partial

from msgspec.structs import replace

from fifthcard.app.show.round import Score
from fifthcard.app.store.files import settings_path
from fifthcard.app.store.json_file import JsonFile
from fifthcard.app.store.tally_format import Bookmark, StoredTally
from fifthcard.app.store.tally_migrations import decode_tally
from fifthcard.protocol import Method

RESUME_WITHIN_S = 600
RETRY_EVERY_S = 5
REFRESH_EVERY_S = 60
"""So that a round that has lasted long is still known to have been going on just now."""


def _today() -> str:
    return time.strftime("%Y-%m-%d")


def _score_on(date: str, stored: StoredTally) -> Score:
    return Score(stored.rounds, stored.right, stored.wrong) if stored.date == date else Score()


def _after(stored: StoredTally, *, date: str, gained: Score, bookmark: Bookmark, at: float) -> StoredTally:
    rounds, right, wrong = (
        max(sum(counts), 0) for counts in zip(_score_on(date, stored), gained, strict=True)
    )
    rounds = max(rounds, right + wrong)  # one that was named before midnight may be revealed after it
    return StoredTally(date=date, rounds=rounds, right=right, wrong=wrong, saved_at=at, bookmark=bookmark)


class Tally:
    def __init__(self, method: Method) -> None:
        path, decode = settings_path().with_suffix(".tally.json"), partial(decode_tally, method=method)
        self._file = JsonFile(path, "The tally", StoredTally(), decode)
        stored, self._tried_at = self._file.content, time.time()
        self.bookmark = stored.bookmark if self._tried_at - stored.saved_at < RESUME_WITHIN_S else Bookmark()
        """This stage's own, as it was last read or written."""
        self.has_counted = stored.rounds > 0
        self._noted: Bookmark | None = None

    @property
    def score(self) -> Score:
        return _score_on(_today(), self._file.content)

    @property
    def notice(self) -> str:
        return self._file.notice

    def note(self, gained: Score, bookmark: Bookmark) -> None:
        """Called all the time. Only to have started is no news, so an idle stage writes nothing."""
        now, is_news, self._noted = time.time(), self._noted not in (None, bookmark), bookmark
        if is_news or any(gained):
            self.bookmark, self._tried_at = bookmark, now
            self._file.change(partial(_after, date=_today(), gained=gained, bookmark=bookmark, at=now))
        elif not self._file.is_saved:
            if now - self._tried_at > RETRY_EVERY_S:
                self._tried_at = now
                self._file.save()
        elif now - self._tried_at > REFRESH_EVERY_S:
            self._tried_at, own = now, self.bookmark
            self._file.change(
                lambda stored: replace(stored, saved_at=now) if stored.bookmark == own else stored
            )

    def reset(self) -> None:
        self._file.change(lambda stored: replace(stored, rounds=0, right=0, wrong=0))
