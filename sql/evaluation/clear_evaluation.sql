-- role: script
-- Makes room for a task's new scores.
DELETE FROM evaluations
WHERE topic = $topic AND task = $task
