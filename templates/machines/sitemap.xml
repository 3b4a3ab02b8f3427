<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  {%- for path in pages %}
    <url><loc>{{ site.absolute(site.base) }}{{ path }}</loc></url>
  {%- endfor %}
  {%- for record in records %}
    {%- let path = site.record(record.kind.clone(), record.id) %}
    <url><loc>{{ site.absolute(path) }}</loc><lastmod>{{ record.changed_at }}</lastmod></url>
  {%- endfor %}
</urlset>
