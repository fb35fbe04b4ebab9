<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ ident }}" title="{{ title }}">
    <section ident="root_section">
      {% for line, stem in items %}
      <item ident="{{ ident }}_{{ loop.index }}" title="Question {{ line.questions | join(', ', 'number') }}">
        <itemmetadata>
          <qtimetadata>
            <qtimetadatafield>
              <fieldlabel>question_type</fieldlabel>
              {% if line.questions[0].options %}
              <fieldentry>multiple_dropdowns_question</fieldentry>
              {% else %}
              <fieldentry>fill_in_multiple_blanks_question</fieldentry>
              {% endif %}
            </qtimetadatafield>
            <qtimetadatafield>
              <fieldlabel>points_possible</fieldlabel>
              <fieldentry>{{ line.questions | length }}.0</fieldentry>
            </qtimetadatafield>
          </qtimetadata>
        </itemmetadata>
        <presentation>
          <material><mattext texttype="text/html">{{ stem }}</mattext></material>
          {% for question in line.questions %}
          <response_lid ident="response_b{{ question.number }}">
            <material><mattext>b{{ question.number }}</mattext></material>
            <render_choice>
              {# In a typed gap, Canvas gives full credit to every label. #}
              {% for label in question.options or question.accepted %}
              <response_label ident="{{ question.number * 10000 + loop.index0 }}">
                <material><mattext texttype="text/plain">{{ label }}</mattext></material>
              </response_label>
              {% endfor %}
            </render_choice>
          </response_lid>
          {% endfor %}
        </presentation>
        <resprocessing>
          <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
          {% for question in line.questions %}
          {% set right = [question.options.index(question.right_option)] if question.options else range(question.accepted | length) %}
          {% for index in right %}
          <respcondition continue="Yes">
            <conditionvar>
              <varequal respident="response_b{{ question.number }}">{{ question.number * 10000 + index }}</varequal>
            </conditionvar>
            <setvar varname="SCORE" action="Add">{{ "%.2f" % (100 / line.questions | length) }}</setvar>
          </respcondition>
          {% endfor %}
          {% endfor %}
        </resprocessing>
      </item>
      {% endfor %}
    </section>
  </assessment>
</questestinterop>
