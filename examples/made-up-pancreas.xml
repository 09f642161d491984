<?xml version="1.0" encoding="UTF-8"?>
<article article-type="research-article" xmlns:xlink="http://www.w3.org/1999/xlink">
  <front>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/throughline.example.2</article-id>
      <title-group>
        <article-title>Glucagon cells need PAX6 (a made-up paper)</article-title>
      </title-group>
      <pub-date><year>2026</year></pub-date>
      <permissions><license xlink:href="https://creativecommons.org/publicdomain/zero/1.0/"/></permissions>
      <abstract>
        <p>This paper is made up, as an example for Throughline, and none of its findings is real. PAX6 is best known from the eye. It is also expressed in the pancreas, where it controls the production of glucagon.</p>
      </abstract>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Introduction</title>
      <p>Glucagon is a hormone of the pancreas. It raises the level of glucose in the blood. Insulin has the opposite effect, and its loss causes diabetes. Patients with mutations in <italic>PAX6</italic> have a mild form of this disease.</p>
    </sec>
    <sec>
      <title>Results</title>
      <sec>
        <title>PAX6 binds the glucagon promoter</title>
        <p>We purified PAX6 from human islets. The protein bound the glucagon promoter, and it did not need SOX2 to do so (<xref ref-type="fig" rid="f1">Fig. 1</xref>). Islets that lacked PAX6 made little glucagon. They still made insulin.</p>
        <fig id="f1">
          <label>Figure 1</label>
          <caption><p>Binding of PAX6 to the glucagon promoter at 1 mM Ca<sup>2+</sup>.</p></caption>
        </fig>
      </sec>
    </sec>
    <sec>
      <title>Discussion</title>
      <p>PAX6 works with SOX2 in the lens, but it works alone in the pancreas. This difference may explain why the two organs respond so differently to its loss.</p>
    </sec>
  </body>
</article>
