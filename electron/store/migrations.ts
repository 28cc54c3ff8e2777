/** Entry n takes the database from format version n to n + 1. A released entry never changes. */
export const migrations = [
  `
  CREATE TABLE chats (
    id TEXT PRIMARY KEY,
    opened_at INTEGER NOT NULL DEFAULT 0,
    rewrites_index INTEGER NOT NULL DEFAULT 0,
    body TEXT NOT NULL
  ) STRICT;

  CREATE TABLE messages (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    parent_id TEXT,
    unfinished INTEGER NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX messages_by_chat ON messages (chat_id);
  CREATE INDEX messages_by_parent ON messages (parent_id, chat_id);
  CREATE INDEX messages_unfinished ON messages (unfinished) WHERE unfinished;

  -- Indexing costs a hundred times a plain write, so a message is indexed only once it is finished.
  -- The padding makes each of its characters the start of a run of three.
  CREATE VIEW searchable AS
    SELECT number, (body ->> '$.text') || '  ' AS text FROM messages
    WHERE NOT unfinished AND text != '  ' AND body ->> '$.summary' IS NULL;
  CREATE VIRTUAL TABLE message_index USING fts5 (text, tokenize = 'trigram');
  INSERT INTO message_index (message_index, rank) VALUES ('secure-delete', 1);
  CREATE TRIGGER index_added AFTER INSERT ON messages WHEN NOT new.unfinished BEGIN
    INSERT INTO message_index (rowid, text) SELECT * FROM searchable WHERE number = new.number;
  END;
  CREATE TRIGGER index_changed AFTER UPDATE ON messages WHEN NOT (old.unfinished AND new.unfinished) BEGIN
    DELETE FROM message_index WHERE rowid = old.number;
    INSERT INTO message_index (rowid, text) SELECT * FROM searchable WHERE number = new.number;
  END;
  CREATE TRIGGER index_removed AFTER DELETE ON messages BEGIN
    DELETE FROM message_index WHERE rowid = old.number;
  END;

  CREATE TABLE assistants (
    id TEXT PRIMARY KEY,
    body TEXT NOT NULL
  ) STRICT;

  CREATE TABLE habits (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    body TEXT NOT NULL
  ) STRICT;

  CREATE TABLE grants (
    id TEXT PRIMARY KEY,
    server TEXT NOT NULL,
    tool TEXT NOT NULL,
    chat_id TEXT REFERENCES chats ON DELETE CASCADE,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX grants_by_tool ON grants (server, tool);

  CREATE TABLE server_policies (
    server TEXT PRIMARY KEY,
    body TEXT NOT NULL
  ) STRICT;

  CREATE TABLE audit (
    id TEXT PRIMARY KEY,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    server TEXT NOT NULL,
    tool TEXT,
    chat_id TEXT REFERENCES chats ON DELETE CASCADE,
    -- Where it is not certain which chat caused a request, the record goes with any of these.
    possible_chats TEXT,
    decided_by TEXT,
    rule_id TEXT,
    outcome TEXT NOT NULL,
    ended_at INTEGER,
    request TEXT NOT NULL,
    edits TEXT,
    result TEXT
  ) STRICT;
  CREATE INDEX audit_by_chat ON audit (chat_id);
  CREATE INDEX audit_uncertain ON audit (possible_chats) WHERE possible_chats IS NOT NULL;
  CREATE TRIGGER audit_forgets AFTER DELETE ON chats BEGIN
    DELETE FROM audit WHERE possible_chats IS NOT NULL AND instr(possible_chats, old.id);
  END;
  CREATE INDEX audit_by_server ON audit (server);
  CREATE INDEX audit_open ON audit (ended_at) WHERE ended_at IS NULL;
  `,
]
