-- role: macro
-- The great-circle distance between two positions, in kilometres.
CREATE OR REPLACE MACRO _internal.km_apart(lat, lon, other_lat, other_lon) AS  -- noqa: CP05
2 * 6371 * asin(sqrt(least(
    1,
    pow(sin(radians(lat - other_lat) / 2), 2)
    + cos(radians(lat)) * cos(radians(other_lat)) * pow(sin(radians(lon - other_lon) / 2), 2)
)));
