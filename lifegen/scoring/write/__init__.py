"""Score the `write` task: judge a passport against a story's checks. docs/tasks.md has the rules."""

from lifegen.scoring.write.batches import Batch, Reward, batches, score_batch
from lifegen.scoring.write.figures import extras
from lifegen.scoring.write.judge import judge_story

__all__ = ["Batch", "Reward", "batches", "extras", "judge_story", "score_batch"]
