<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>$course$/top/{{ category }}</text></category>
  </question>
  {% for item, text in questions %}
  <question type="{{ "cloze" if item.accepted else "essay" }}">
    <name><text>{{ "%03d" % item.number }} {{ title }}</text></name>
    <questiontext format="html"><text>{{ text }}</text></questiontext>
    <generalfeedback format="html"><text></text></generalfeedback>
    <penalty>0.3333333</penalty>
    <hidden>0</hidden>
    {% if not item.accepted %}
    <responseformat>plain</responseformat>
    <responsefieldlines>5</responsefieldlines>
    <graderinfo format="plain_text"><text>{{ item.answer }}</text></graderinfo>
    {% endif %}
  </question>
  {% endfor %}
</quiz>
