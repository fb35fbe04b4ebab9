"""QGen: gap-fill quizzes from video subtitles."""
