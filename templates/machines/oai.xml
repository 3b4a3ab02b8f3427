<?xml version="1.0" encoding="UTF-8"?>

{%- macro header(item) -%}
  <header{% if item.elements.is_none() %} status="deleted"{% endif %}>
    <identifier>{{ identifier::of(site, item.stamp) }}</identifier>
    <datestamp>{{ item.stamp.changed_at }}</datestamp>
    <setSpec>{{ item.stamp.kind.plural() }}</setSpec>
  </header>
{%- endmacro -%}

{%- macro record(item) -%}
  <record>
    {{ header(item) }}
    {% if let Some(elements) = item.elements -%}
      <metadata>
        <oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/"
          xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://www.openarchives.org/OAI/2.0/oai_dc/ {# -#}
            http://www.openarchives.org/OAI/2.0/oai_dc.xsd">
          {%- for (name, value) in elements %}
            <dc:{{ name }}>{{ value }}</dc:{{ name }}>
          {%- endfor %}
        </oai_dc:dc>
      </metadata>
    {%- endif %}
  </record>
{%- endmacro %}

<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://www.openarchives.org/OAI/2.0/ http://www.openarchives.org/OAI/2.0/OAI-PMH.xsd">
  <responseDate>{{ now }}</responseDate>
  <request{% for (name, value) in echoed %} {{ name }}="{{ value }}"{% endfor %}>
    {{- site.absolute(site.base) }}/oai</request>
  {% match outcome %}
    {% when Err(refusal) %}
      <error code="{{ refusal.code() }}">{{ refusal }}</error>
    {% when Ok(OaiReply::Identity { earliest, admin_email }) %}
      <Identify>
        <repositoryName>{{ site.identity.name }}</repositoryName>
        <baseURL>{{ site.absolute(site.base) }}/oai</baseURL>
        <protocolVersion>2.0</protocolVersion>
        <adminEmail>{{ admin_email }}</adminEmail>
        <earliestDatestamp>{{ earliest }}</earliestDatestamp>
        <deletedRecord>transient</deletedRecord>
        <granularity>YYYY-MM-DDThh:mm:ssZ</granularity>
      </Identify>
    {% when Ok(OaiReply::Formats) %}
      <ListMetadataFormats>
        <metadataFormat>
          <metadataPrefix>oai_dc</metadataPrefix>
          <schema>http://www.openarchives.org/OAI/2.0/oai_dc.xsd</schema>
          <metadataNamespace>http://www.openarchives.org/OAI/2.0/oai_dc/</metadataNamespace>
        </metadataFormat>
      </ListMetadataFormats>
    {% when Ok(OaiReply::Sets) %}
      <ListSets>
        {% for kind in identifier::SETS %}
          <set><setSpec>{{ kind.plural() }}</setSpec><setName>{{ kind.plural()|capitalize }}</setName></set>
        {% endfor %}
      </ListSets>
    {% when Ok(OaiReply::Record(item)) %}
      <GetRecord>{{ record(item) }}</GetRecord>
    {% when Ok(OaiReply::List { whole_records: whole, items, resumption }) %}
      {% if whole %}<ListRecords>{% else %}<ListIdentifiers>{% endif %}
      {%- for item in items %}
        {%- if whole %}
          {{ record(item) }}
        {%- else %}
          {{ header(item) }}
        {%- endif %}
      {%- endfor %}
      {% if let Some(next) = resumption %}
        <resumptionToken completeListSize="{{ next.size }}" cursor="{{ next.cursor }}">
          {{- next.token -}}
        </resumptionToken>
      {% endif %}
      {% if whole %}</ListRecords>{% else %}</ListIdentifiers>{% endif %}
  {% endmatch %}
</OAI-PMH>
