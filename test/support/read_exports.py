"""Prints the chains of a BioC and a CoNLL-2012 file as other people's readers see them."""

import json
import sys

from bioc import biocxml, validator
from udapi.block.read.conll2012 import Conll2012
from udapi.core.document import Document

with open(sys.argv[1], encoding="utf-8") as file:
    collection = biocxml.load(file)
validator.validate(collection)
[paper] = collection.documents
texts = {annotation.id: annotation.text for passage in paper.passages for annotation in passage.annotations}

document = Document()
Conll2012(files=sys.argv[2], attributes="docname,_,ord,form,_,_,_,_,_,_,_,coref", emptyval="-").apply_on_document(
    document
)

chains = {
    "bioc": [[texts[node.refid] for node in relation.nodes] for relation in paper.relations],
    "conll": [["".join(word.form for word in m.words) for m in entity.mentions] for entity in document.coref_entities],
}
print(json.dumps(chains))
