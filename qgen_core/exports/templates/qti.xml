<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ ident }}" title="{{ title }}">
    <section ident="root_section">
      {% for items, stem in questions %}
      {% set marked = items | selectattr('accepted') | list %}
      <item ident="{{ ident }}_{{ loop.index }}" title="Question {{ items | join(', ', 'number') }}">
        <itemmetadata>
          <qtimetadata>
            <qtimetadatafield>
              <fieldlabel>question_type</fieldlabel>
              {% if not marked %}
              <fieldentry>essay_question</fieldentry>
              {% elif items[0].options %}
              <fieldentry>multiple_dropdowns_question</fieldentry>
              {% else %}
              <fieldentry>fill_in_multiple_blanks_question</fieldentry>
              {% endif %}
            </qtimetadatafield>
            <qtimetadatafield>
              <fieldlabel>points_possible</fieldlabel>
              <fieldentry>{{ items | length }}.0</fieldentry>
            </qtimetadatafield>
          </qtimetadata>
        </itemmetadata>
        <presentation>
          <material><mattext texttype="text/html">{{ stem }}</mattext></material>
          {% for question in marked %}
          <response_lid ident="response_b{{ question.number }}">
            <material><mattext>b{{ question.number }}</mattext></material>
            <render_choice>
              {# In a typed gap, Canvas gives full credit to every label. #}
              {% for label in question.options or typed_answers(question) %}
              <response_label ident="{{ question.number * 10000 + loop.index0 }}">
                <material><mattext texttype="text/plain">{{ label }}</mattext></material>
              </response_label>
              {% endfor %}
            </render_choice>
          </response_lid>
          {% endfor %}
          {% if not marked %}
          <response_str ident="response1" rcardinality="Single">
            <render_fib><response_label ident="answer1" rshuffle="No"/></render_fib>
          </response_str>
          {% endif %}
        </presentation>
        <resprocessing>
          <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
          {% for question in marked %}
          {% for label in question.options or typed_answers(question) %}
          {% if not question.options or label in question.right_options %}
          <respcondition continue="Yes">
            <conditionvar>
              <varequal respident="response_b{{ question.number }}">{{ question.number * 10000 + loop.index0 }}</varequal>
            </conditionvar>
            <setvar varname="SCORE" action="Add">{{ "%.2f" % (100 / items | length) }}</setvar>
          </respcondition>
          {% endif %}
          {% endfor %}
          {% else %}
          <respcondition continue="No"><conditionvar><other/></conditionvar></respcondition>
          {% endfor %}
        </resprocessing>
      </item>
      {% endfor %}
    </section>
  </assessment>
</questestinterop>
