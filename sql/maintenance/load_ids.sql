-- role: query
SELECT load_id::VARCHAR AS load_id FROM loads;
