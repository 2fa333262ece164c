"""BERT clustering on a user's sentence encoder."""

from summarizers.methods.custom.definitions import OwnModel
from summarizers.methods.extractive import bert_cluster
from summarizers.methods.summary import Request, Summary
from summarizers.models.sentence_encoder import sentence_encoder


def load(own: OwnModel) -> int:
    return sentence_encoder(own.source, own.prefix).weight_bytes


def summarize(request: Request, own: OwnModel) -> Summary:
    return bert_cluster.summarize(request, sentence_encoder(own.source, own.prefix).embed_document)
