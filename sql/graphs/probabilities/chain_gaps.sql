-- role: table
-- One row per descriptor and octave from a second to a day: the share of next photos that leave,
-- smoothed over neighbouring octaves and shrunk toward the share at any gap.
WITH by_octave AS (
    SELECT
        descriptor,
        octave,
        sum(steps) AS steps,
        sum(departures) AS departures
    FROM chain_departures
    GROUP BY descriptor, octave
),

neighbours AS (
    SELECT
        by_octave.descriptor,
        grid.octave,
        by_octave.steps,
        by_octave.departures,
        exp(-pow(grid.octave - by_octave.octave, 2)) AS closeness
    FROM by_octave
    CROSS JOIN range(18) AS grid (octave)
)

SELECT
    descriptor,
    octave,
    _internal.shrunk(
        sum(closeness * departures),
        sum(closeness * steps),
        _internal.shrunk(sum(departures), sum(steps), 0.5, 1),
        1
    ) AS leaving
FROM neighbours
GROUP BY descriptor, octave
