-- A database as QGen 0.1 wrote it. Later releases must open it, so never edit this file.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE decisions (
	owner TEXT NOT NULL,
	lesson_id TEXT NOT NULL,
	number INTEGER NOT NULL,
	edit_key TEXT NOT NULL,
	decision TEXT,
	PRIMARY KEY (owner, lesson_id, number),
	FOREIGN KEY(owner, lesson_id) REFERENCES lessons (owner, id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES('local','d804cfcd94564a34899ae211f3e8719e',1,'30cf2c0ed89942f6bda785bca82aea1e','{"edit_key":"30cf2c0ed89942f6bda785bca82aea1e","made_at":"2027-01-02T14:32:21.438529Z","gap_id":"gave","verdict":"accepted","text":"She gave up her job in the city.","span":[4,11],"before":"","after":"The garden needed water every morning.","purpose":"vocabulary","level":"B1","form":"word_bank","weight":1.0,"suggested":[4,8],"suggestion":{"score":0.9,"picked_by":["labeler"],"model_version":2},"teacher_level":null}');
INSERT INTO "decisions" VALUES('local','d804cfcd94564a34899ae211f3e8719e',2,'53d0479398124604ba6c248eb0645aaf','{"edit_key":"53d0479398124604ba6c248eb0645aaf","made_at":"2027-01-02T14:32:21.443836Z","gap_id":"gave","verdict":"level","text":"She gave up her job in the city.","span":[4,11],"before":"","after":"The garden needed water every morning.","purpose":"vocabulary","level":"B1","form":"word_bank","weight":1.0,"suggested":[4,11],"suggestion":{"score":0.9,"picked_by":["labeler"],"model_version":2},"teacher_level":"B2"}');
INSERT INTO "decisions" VALUES('local','d804cfcd94564a34899ae211f3e8719e',3,'f325b70d897a4d1d9006373a5aad69c9','{"edit_key":"f325b70d897a4d1d9006373a5aad69c9","made_at":"2027-01-02T14:32:21.446902Z","gap_id":"water","verdict":"accepted","text":"The garden needed water every morning.","span":[18,23],"before":"She gave up her job in the city.","after":"We planted beans and we planted peas.","purpose":"vocabulary","level":"B1","form":"word_bank","weight":1.0,"suggested":[18,23],"suggestion":{"score":0.9,"picked_by":["labeler"],"model_version":2},"teacher_level":null}');
INSERT INTO "decisions" VALUES('local','d804cfcd94564a34899ae211f3e8719e',4,'f325b70d897a4d1d9006373a5aad69c9',NULL);
INSERT INTO "decisions" VALUES('local','d804cfcd94564a34899ae211f3e8719e',5,'38dff61e805d4a2b863f907a452fc26e','{"edit_key":"38dff61e805d4a2b863f907a452fc26e","made_at":"2027-01-02T14:32:21.454336Z","gap_id":"water","verdict":"rejected","text":"The garden needed water every morning.","span":[18,23],"before":"She gave up her job in the city.","after":"We planted beans and we planted peas.","purpose":"vocabulary","level":"B1","form":"word_bank","weight":1.0,"suggested":[18,23],"suggestion":{"score":0.9,"picked_by":["labeler"],"model_version":2},"teacher_level":null}');
CREATE TABLE edits (
	owner TEXT NOT NULL,
	quiz_id TEXT NOT NULL,
	"key" TEXT NOT NULL,
	revision INTEGER NOT NULL,
	name TEXT NOT NULL,
	undo JSON,
	PRIMARY KEY (owner, quiz_id, "key"),
	FOREIGN KEY(owner, quiz_id) REFERENCES quizzes (owner, id) ON DELETE CASCADE
);
INSERT INTO "edits" VALUES('local','d804cfcd94564a34899ae211f3e8719e','30cf2c0ed89942f6bda785bca82aea1e',1,'move a gap','{"gap:gave": "{\"id\":\"gave\",\"sentence_id\":\"s1\",\"start\":4,\"end\":8,\"answer\":\"gave\",\"state\":\"suggested\",\"suggestion\":{\"score\":0.9,\"picked_by\":[\"labeler\"],\"model_version\":2},\"also_accept\":[],\"alternatives\":[],\"distractors\":[],\"base_form\":\"\",\"estimate\":{\"level\":2.0,\"word_level\":2.0,\"sentence_level\":2.0,\"clues\":0.5},\"teacher_level\":null,\"distractors_edited\":false}"}');
INSERT INTO "edits" VALUES('local','d804cfcd94564a34899ae211f3e8719e','53d0479398124604ba6c248eb0645aaf',2,'change a level','{"gap:gave": "{\"id\":\"gave\",\"sentence_id\":\"s1\",\"start\":4,\"end\":11,\"answer\":\"gave up\",\"state\":\"accepted\",\"suggestion\":{\"score\":0.9,\"picked_by\":[\"labeler\"],\"model_version\":2},\"also_accept\":[],\"alternatives\":[],\"distractors\":[],\"base_form\":\"\",\"estimate\":null,\"teacher_level\":null,\"distractors_edited\":false}"}');
INSERT INTO "edits" VALUES('local','d804cfcd94564a34899ae211f3e8719e','f325b70d897a4d1d9006373a5aad69c9',3,'accept',NULL);
INSERT INTO "edits" VALUES('local','d804cfcd94564a34899ae211f3e8719e','38dff61e805d4a2b863f907a452fc26e',5,'remove a gap','{"gap:water": "{\"id\":\"water\",\"sentence_id\":\"s2\",\"start\":18,\"end\":23,\"answer\":\"water\",\"state\":\"suggested\",\"suggestion\":{\"score\":0.9,\"picked_by\":[\"labeler\"],\"model_version\":2},\"also_accept\":[],\"alternatives\":[],\"distractors\":[],\"base_form\":\"\",\"estimate\":{\"level\":2.0,\"word_level\":2.0,\"sentence_level\":2.0,\"clues\":0.5},\"teacher_level\":null,\"distractors_edited\":false}", "rejected:water": null}');
CREATE TABLE jobs (
	owner TEXT NOT NULL,
	id TEXT NOT NULL,
	kind TEXT NOT NULL,
	title TEXT NOT NULL,
	state TEXT NOT NULL,
	progress FLOAT NOT NULL,
	message TEXT NOT NULL,
	quiz_id TEXT NOT NULL,
	video TEXT NOT NULL,
	attempt INTEGER NOT NULL,
	created_at DATETIME NOT NULL,
	heard_at DATETIME NOT NULL,
	PRIMARY KEY (owner, id)
);
INSERT INTO "jobs" VALUES('local','64259eee4a0b40d5ad277faba177cac1','retrain','Retraining','cancelled',0.0,'It was cancelled.','','null',0,'2027-01-02 14:32:21.463156','2027-01-02 14:32:21.000000');
CREATE TABLE learning_states (
	owner TEXT NOT NULL,
	live_version INTEGER NOT NULL,
	paused BOOLEAN NOT NULL,
	learned_from TEXT NOT NULL,
	warning TEXT NOT NULL,
	PRIMARY KEY (owner)
);
INSERT INTO "learning_states" VALUES('local',1,0,'','');
CREATE TABLE lessons (
	owner TEXT NOT NULL,
	id TEXT NOT NULL,
	title TEXT NOT NULL,
	added_at DATETIME NOT NULL,
	pairs TEXT NOT NULL,
	PRIMARY KEY (owner, id)
);
INSERT INTO "lessons" VALUES('local','d804cfcd94564a34899ae211f3e8719e','The garden','2027-01-02 14:32:21.438547','[]');
INSERT INTO "lessons" VALUES('local','worksheet','old.txt','2027-01-02 14:32:21.455648','[{"text":"She gave up.","gaps":[[4,11]],"rejected":[],"before":"","after":"","purpose":"grammar","level":null,"weight":1.0,"complete":true}]');
CREATE TABLE model_versions (
	owner TEXT NOT NULL,
	number INTEGER NOT NULL,
	created_at DATETIME NOT NULL,
	pair_count INTEGER NOT NULL,
	changes JSON NOT NULL,
	checksum TEXT NOT NULL,
	damaged BOOLEAN NOT NULL,
	weights BLOB NOT NULL,
	PRIMARY KEY (owner, number)
);
INSERT INTO "model_versions" VALUES('local',1,'2027-01-02 14:32:21.456913',3,'["More phrasal verbs."]','9a129038d9a00aed0cf6a7ea059ca50a813449061ab87848cf1a13eafdf33b2c',0,X'77656967687473');
CREATE TABLE quiz_parts (
	owner TEXT NOT NULL,
	quiz_id TEXT NOT NULL,
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (owner, quiz_id, name),
	FOREIGN KEY(owner, quiz_id) REFERENCES quizzes (owner, id) ON DELETE CASCADE
);
INSERT INTO "quiz_parts" VALUES('local','d804cfcd94564a34899ae211f3e8719e','video','{"title":"The garden","author":"","url":"","licence":{"name":"Not stated","kind":"unknown","url":""},"media_url":"","recording_id":"dd29442deca69f52c50006b831cb216edf78a7da33748f0a80ff19f2ebe57ecd","captions":"human"}');
INSERT INTO "quiz_parts" VALUES('local','d804cfcd94564a34899ae211f3e8719e','settings','{"purpose":"vocabulary","level":"B1","count":15,"chosen_form":null,"focus":[],"word_list":[],"time_range":null,"challenge":0}');
INSERT INTO "quiz_parts" VALUES('local','d804cfcd94564a34899ae211f3e8719e','notice','""');
INSERT INTO "quiz_parts" VALUES('local','d804cfcd94564a34899ae211f3e8719e','order','["s1","s2","s3"]');
INSERT INTO "quiz_parts" VALUES('local','d804cfcd94564a34899ae211f3e8719e','sentence:s1','{"id":"s1","text":"She gave up her job in the city.","start":5.0,"end":9.5,"word_times":[5.0,5.5,6.0,6.5,7.0,7.5,8.0,8.5]}');
INSERT INTO "quiz_parts" VALUES('local','d804cfcd94564a34899ae211f3e8719e','sentence:s2','{"id":"s2","text":"The garden needed water every morning.","start":10.0,"end":14.5,"word_times":[10.0,10.5,11.0,11.5,12.0,12.5]}');
INSERT INTO "quiz_parts" VALUES('local','d804cfcd94564a34899ae211f3e8719e','sentence:s3','{"id":"s3","text":"We planted beans and we planted peas.","start":15.0,"end":19.5,"word_times":[15.0,15.5,16.0,16.5,17.0,17.5,18.0]}');
INSERT INTO "quiz_parts" VALUES('local','d804cfcd94564a34899ae211f3e8719e','gap:gave','{"id":"gave","sentence_id":"s1","start":4,"end":11,"answer":"gave up","state":"accepted","suggestion":{"score":0.9,"picked_by":["labeler"],"model_version":2},"also_accept":[],"alternatives":[],"distractors":[],"base_form":"","estimate":null,"teacher_level":"B2","distractors_edited":false}');
INSERT INTO "quiz_parts" VALUES('local','d804cfcd94564a34899ae211f3e8719e','rejected:water','{"id":"water","sentence_id":"s2","start":18,"end":23,"answer":"water","state":"suggested","suggestion":{"score":0.9,"picked_by":["labeler"],"model_version":2},"also_accept":[],"alternatives":[],"distractors":[],"base_form":"","estimate":{"level":2.0,"word_level":2.0,"sentence_level":2.0,"clues":0.5},"teacher_level":null,"distractors_edited":false}');
CREATE TABLE quizzes (
	owner TEXT NOT NULL,
	id TEXT NOT NULL,
	revision INTEGER NOT NULL,
	title TEXT NOT NULL,
	purpose TEXT NOT NULL,
	level TEXT NOT NULL,
	gap_count INTEGER NOT NULL,
	recording_id TEXT NOT NULL,
	updated_at DATETIME NOT NULL,
	PRIMARY KEY (owner, id)
);
INSERT INTO "quizzes" VALUES('local','d804cfcd94564a34899ae211f3e8719e',5,'The garden','vocabulary','B1',1,'dd29442deca69f52c50006b831cb216edf78a7da33748f0a80ff19f2ebe57ecd','2027-01-02 14:32:21.453873');
CREATE TABLE recording_chunks (
	owner TEXT NOT NULL,
	recording_id TEXT NOT NULL,
	number INTEGER NOT NULL,
	data BLOB NOT NULL,
	PRIMARY KEY (owner, recording_id, number),
	FOREIGN KEY(owner, recording_id) REFERENCES recordings (owner, id) ON DELETE CASCADE
);
INSERT INTO "recording_chunks" VALUES('local','dd29442deca69f52c50006b831cb216edf78a7da33748f0a80ff19f2ebe57ecd',0,X'736F756E64');
CREATE TABLE recordings (
	owner TEXT NOT NULL,
	id TEXT NOT NULL,
	suffix TEXT NOT NULL,
	complete BOOLEAN NOT NULL,
	added_at DATETIME NOT NULL,
	PRIMARY KEY (owner, id)
);
INSERT INTO "recordings" VALUES('local','dd29442deca69f52c50006b831cb216edf78a7da33748f0a80ff19f2ebe57ecd','.mp3',1,'2027-01-02 14:32:21.427867');
CREATE INDEX jobs_by_state ON jobs (state);
COMMIT;
