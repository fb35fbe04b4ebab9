<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>$course$/top/{{ category }}</text></category>
  </question>
  {% for line, text in questions %}
  <question type="cloze">
    <name><text>{{ "%03d" % line.questions[0].number }} {{ title }}</text></name>
    <questiontext format="html"><text>{{ text }}</text></questiontext>
    <generalfeedback format="html"><text></text></generalfeedback>
    <penalty>0.3333333</penalty>
    <hidden>0</hidden>
  </question>
  {% endfor %}
</quiz>
