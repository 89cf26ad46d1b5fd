"""TLS, SASL and a user with no admin rights. `doctor` uses every one of our Kafka clients."""

import os
import socket
import ssl
from contextlib import closing

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as keys
from kafka import KafkaAdminClient, admin

from faults.night import brokers
from streams import ports
from streams.kafka.admin import create_topics
from streams.kafka.cluster import Cluster
from support import run

PASSWORD = "correct-horse-42"
JAAS = "org.apache.kafka.common.security.{} required {};"


@pytest.fixture(scope="module")
def secured(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("secured"), trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    client = authority.issue_cert("desk.example", common_name="desk")
    client.private_key_and_cert_chain_pem.write_to_path(folder / "client.pem")
    server = authority.issue_cert("127.0.0.1", key_type=trustme.KeyType.RSA)
    (folder / "server.pem").write_bytes(pkcs8(server) + as_strimzi_signs(server, authority))
    trustme.CA().cert_pem.write_to_path(folder / "other-ca.pem")
    (folder / "password").write_text(f"{PASSWORD}\n")
    at = {name: ports.free_port() for name in ("PLAINTEXT", "SSL", "SASL_SSL", "CONTROLLER")}
    sasl = "listener.name.sasl_ssl"
    settings = {
        "listeners": ",".join(f"{name}://127.0.0.1:{port}" for name, port in at.items()),
        "controller.quorum.voters": f"1@127.0.0.1:{at['CONTROLLER']}",
        "listener.security.protocol.map": ",".join(
            f"{name}:{'PLAINTEXT' if name == 'CONTROLLER' else name}" for name in at
        ),
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": folder / "server.pem",
        "ssl.truststore.type": "PEM",
        "ssl.truststore.location": folder / "ca.pem",
        "ssl.client.auth": "required",
        "ssl.principal.mapping.rules": "RULE:.*CN=([a-z]+).*/$1/,DEFAULT",
        "sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-512",
        f"{sasl}.plain.sasl.jaas.config": JAAS.format(
            "plain.PlainLoginModule", f'user_desk="{PASSWORD}"'
        ),
        f"{sasl}.scram-sha-512.sasl.jaas.config": JAAS.format("scram.ScramLoginModule", ""),
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": "User:ANONYMOUS",
    }
    with brokers(folder, {at["PLAINTEXT"]: settings}):
        addresses = {name: f"127.0.0.1:{port}" for name, port in at.items()}
        with closing(KafkaAdminClient(bootstrap_servers=addresses["PLAINTEXT"])) as owner:
            scram = admin.ScramMechanism.SCRAM_SHA_512
            owner.alter_user_scram_credentials(
                [admin.UserScramCredentialUpsertion("desk", scram, PASSWORD)]
            )
            rights = [("TOPIC", "READ"), ("TOPIC", "WRITE"), ("GROUP", "READ")]
            owner.create_acls(
                [
                    admin.ACL(
                        "User:desk",
                        "*",
                        admin.ACLOperation[operation],
                        admin.ACLPermissionType.ALLOW,
                        admin.ResourcePattern(admin.ResourceType[kind], "*"),
                    )
                    for kind, operation in rights
                ]
            )
        yield folder, addresses


def as_strimzi_signs(certificate, authority):
    """With no authority key identifier, which Python refuses by default."""
    old = x509.load_pem_x509_certificate(certificate.cert_chain_pems[0].bytes())
    dates = old.not_valid_before_utc, old.not_valid_after_utc
    kept = [e for e in old.extensions if not isinstance(e.value, x509.AuthorityKeyIdentifier)]
    new = x509.CertificateBuilder(old.issuer, old.subject, old.public_key(), 1, *dates, kept)
    key = keys.load_pem_private_key(authority.private_key_pem.bytes(), None)
    return new.sign(key, hashes.SHA256()).public_bytes(keys.Encoding.PEM)


def pkcs8(certificate):
    key = keys.load_pem_private_key(certificate.private_key_pem.bytes(), None)
    return key.private_bytes(keys.Encoding.PEM, keys.PrivateFormat.PKCS8, keys.NoEncryption())


def as_user(secured, listener, *command, **settings):
    folder, addresses = secured
    settings = {"CA_FILE": "ca.pem"} | settings
    variables = {f"DEBATE_MONITOR_KAFKA_{name}": value for name, value in settings.items()}
    ran = run(*command, "--kafka", addresses[listener], env=os.environ | variables, cwd=folder)
    assert settings.get("PASSWORD", PASSWORD) not in ran.stdout + ran.stderr
    return ran


@pytest.mark.parametrize(
    ("listener", "settings"),
    [
        ("SSL", {"CERT_FILE": "client.pem"}),
        ("SASL_SSL", {"USERNAME": "desk", "PASSWORD": PASSWORD}),
        (
            "SASL_SSL",
            {"USERNAME": "desk", "PASSWORD_FILE": "password", "MECHANISM": "SCRAM-SHA-512"},
        ),
    ],
    ids=["certificate", "PLAIN", "SCRAM"],
)
def test_a_sentence_goes_through_with_no_admin_rights(secured, archive, listener, settings):
    create_topics(Cluster.at(secured[1]["PLAINTEXT"]))
    ran = as_user(secured, listener, "doctor", **settings)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "Scored, matched and verified" in ran.stdout


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"PASSWORD": "wrong-horse"}, "the password"),
        ({"PASSWORD": PASSWORD, "CA_FILE": ""}, "the certificates"),
        ({"PASSWORD": PASSWORD, "CA_FILE": "other-ca.pem"}, "the certificates"),
        ({"PASSWORD": PASSWORD}, "is missing, and this user may not create it"),
        ({"PASSWORD": PASSWORD, "PARTITIONS": "none"}, "DEBATE_MONITOR_KAFKA_PARTITIONS"),
    ],
)
def test_a_wrong_setting_is_named(secured, settings, cause):
    ran = as_user(secured, "SASL_SSL", "feed", "-", "--event", "night", USERNAME="desk", **settings)
    assert ran.returncode == 1
    assert cause in ran.stderr


def test_a_certificate_for_another_host_is_refused(secured):
    folder, addresses = secured
    context = Cluster(address=addresses["SASL_SSL"], ca_file=str(folder / "ca.pem")).tls()

    def greet(name):
        with socket.create_connection(addresses["SASL_SSL"].split(":")) as plain:
            context.wrap_socket(plain, server_hostname=name).close()

    greet("127.0.0.1")
    with pytest.raises(ssl.SSLCertVerificationError, match="mismatch"):
        greet("kafka.example")


def test_a_user_who_may_only_write_can_still_pipe_captions(secured, tmp_path):
    route = ["--kafka", address := secured[1]["PLAINTEXT"], "--event", "night"]
    with closing(KafkaAdminClient(bootstrap_servers=address)) as owner:
        scram = admin.ScramMechanism.SCRAM_SHA_512
        owner.alter_user_scram_credentials(
            [admin.UserScramCredentialUpsertion("writer", scram, PASSWORD)]
        )
        topics = admin.ResourcePattern(admin.ResourceType.TOPIC, "*")
        allowed = admin.ACLOperation.WRITE, admin.ACLPermissionType.ALLOW
        owner.create_acls([admin.ACL("User:writer", "*", *allowed, topics)])
    assert run("feed", "-", *route, "--title", "Night", stdin="Rents rose.").returncode == 0
    writer = {"USERNAME": "writer", "PASSWORD": PASSWORD, "MECHANISM": "SCRAM-SHA-512"}
    piped = as_user(secured, "SASL_SSL", "feed", "-", "--event", "night", **writer)
    assert (piped.returncode, "age is unknown" in piped.stderr) == (0, True), piped.stderr
    (file := tmp_path / "cap.txt").write_text("Rents rose.")
    resumed = as_user(secured, "SASL_SSL", "feed", file, "--event", "night", **writer)
    assert (resumed.returncode, "rights" in resumed.stderr) == (1, True)
