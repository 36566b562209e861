CREATE OR REPLACE MACRO _internal.user_limit(total, most) AS
if(most > 0 AND total > most, most / total, 1::DOUBLE);
