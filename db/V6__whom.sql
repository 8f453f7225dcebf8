-- Whom a ban or an admin's action was about. Names have columns of their own, so that an erasure can reach them.
ALTER TABLE ban ADD COLUMN player_name VARCHAR;

ALTER TABLE audit_entry ADD COLUMN player_name VARCHAR;
ALTER TABLE audit_entry ADD COLUMN guest_identity VARCHAR(32);
ALTER TABLE audit_entry ADD COLUMN match_id VARCHAR(36);
