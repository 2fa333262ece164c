"""BERT clustering on a user's sentence encoder."""

from summarizers.extractive import bert_cluster
from summarizers.models.sentence_encoder import sentence_encoder
from summarizers.own import OwnModel
from summarizers.summary import Request, Summary


def load(own: OwnModel) -> int:
    return sentence_encoder(own.source, own.prefix).weight_bytes


def summarize(request: Request, own: OwnModel) -> Summary:
    return bert_cluster.summarize(request, sentence_encoder(own.source, own.prefix).embed_document)
