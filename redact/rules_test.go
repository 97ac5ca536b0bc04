package redact

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
)

const random = "Zq9x7Kp2Lm4Vb8Nc1Rt6"

// requireHidesInURL tries a URL in which ‹ and › mark the secrets: as text, as one URL,
// and inside another URL.
func requireHidesInURL(t *testing.T, r *Redactor, marked string) {
	t.Helper()
	var input, want strings.Builder
	for part := range strings.SplitSeq(marked, "›") {
		open, secret, hasSecret := strings.Cut(part, "‹")
		input.WriteString(open + secret)
		want.WriteString(open)
		if hasSecret {
			want.WriteString(Mask)
		}
	}
	for name, got := range map[string]string{"String": r.String(input.String()), "URL": r.URL(input.String())} {
		if got != want.String() {
			t.Errorf("%s(%q) = %q, want %q", name, &input, got, &want)
		}
	}
	const outer = "https://b.example/?a=1&next="
	if got, want := r.String(outer+url.QueryEscape(input.String())), outer+url.QueryEscape(want.String()); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKeysOfRealAPIs(t *testing.T) {
	for _, key := range strings.Fields(`
		pass user[pass] db_pass otp totp OTP x-hmac bearer credential clientCredentials SAMLResponse code_verifier oauth_verifier codeverifier
		auth_code authCode oauth_code authorization-code device_code oobCode reset_code verification_code
		license_key applicationKey app_key appkey consumer_key oauth_consumer_key secret_key token_username type_token`) {
		requireHidesInURL(t, nil, "/a?b=1&"+key+"=‹x1›&c=2")
	}
	for _, key := range strings.Fields(`
		bypass passenger compass hotpath otpage verifiers_list promo_code preset_code country_code cache_key whatsapp_key sort_key
		token_type tokenType token[type] secret_name token_count SignatureVersion X-Signature-Method password_changed token_expires`) {
		requireHidesInURL(t, nil, "/a?b=1&"+key+"="+random+"&c=2")
	}
	for _, key := range []string{"ticket", "upload_id", "uploadId"} {
		requireHidesInURL(t, nil, "/a?"+key+"=‹"+random[:16]+"›&"+key+"="+random[:15])
	}
	requireHidesInURL(t, New("token_type"), "/a?token_type=‹bearer›")
}

func TestWellKnownTokens(t *testing.T) {
	for _, token := range []string{
		"ghs_" + random + random[:16], "github_pat_" + random + "_" + strings.Repeat(random, 3), "glpat-" + random, "glrt-" + random + ".01.a2b",
		"rk_test_" + random, "whsec_" + random, "xoxb-1234567890-1234567890-" + random, "xoxe.xoxp-1-" + random, "xapp-1-" + random,
		"AIza" + random + "-_" + random[:13],
		"sk-" + random + random, "sk-proj-a_" + random + "-" + random, "sk-ant-api03-" + random + random, "npm_" + random + random[:16],
		"hf_" + random + random[:14], "GR1348941" + random, "sk_prod_" + random, "rk_prod_" + random,
	} {
		requireHidesInURL(t, nil, "https://a.example/hook/‹"+token+"›/b?t=‹"+token+"›&u=x"+token)
		requireHidesInURL(t, nil, "/x?t=‹"+token+"›,‹"+token+"›&v=bot:‹"+token+"›#‹"+token+"›")
	}
	requireHidesInURL(t, nil, "/xapp-2.8.2-1-x86_64.pkg.tar.zst/sk_test_helpers_for_python3_runner.py")
	requireHidesInURL(t, nil, "/sk-Slovan-Bratislava-wins-the-Cup-of-2026/npm_config_Registry_of_the_Whole_Company_2026")
	requireHidesInURL(t, nil, "/ghp_short/xapp-review-of-the-year-and-more?k=pk_live_"+random+"&a=AIza"+random)
	if found := new(Redactor).AppendURLSecrets(nil, "/?t=glpat-"+random); len(found) != 1 || found[0].Kind != Token {
		t.Errorf("got %+v", found)
	}
}

func TestWebhooksOfTeams(t *testing.T) {
	requireHidesInURL(t, nil, "https://a.webhook.office.com/webhookb2/1@2/IncomingWebhook/‹a›/‹b›/‹c›")
	requireHidesInURL(t, nil, "https://outlook.office.com/webhook/1@2/IncomingWebhook/‹a›/‹b›?x=1")
}

func TestLoginsWithoutSlashes(t *testing.T) {
	for _, start := range []string{"https:", "HTTP:", "ftp:/", "ws:///", "wss:"} {
		requireHidesInURL(t, nil, start+"ann:‹pw›@a.example/x")
	}
	for _, text := range []string{"news:a:b@c.example", "mailto:a:b@c.example", "https:ann@a.example", "see http:a/b:c@d"} {
		if got := new(Redactor).String(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestPathsAreReadAsAServerDoes(t *testing.T) {
	r, err := Policy{SecretPaths: []string{"/api/reset/{secret}", "b.example/{secret}/go"}}.NewRedactor()
	if err != nil {
		t.Fatal(err)
	}
	for _, marked := range []string{
		"/api/reset/./‹abc›", "/api/./reset/%2E/‹abc›", "/api//reset//‹abc›/x", "/api/x/y/../../reset/‹abc›", "/api/reset/../reset/‹abc›",
		"/api/reset/‹abc›/../‹def›", "/api/reset/‹abc›/x/../../‹def›/y", "/api/reset/..", "/api/x/reset/abc",
		"/api/reset//../‹abc›", "/api/reset/‹a›" + strings.Repeat("/a", 19) + strings.Repeat("/..", 20) + "/‹abc›",
		"/api/reset" + strings.Repeat("/.", 66) + "/‹x/../abc›?a=1",
		"http://b.example/./‹abc›/go", "http://b.example/../‹abc›/./go", "http://api.telegram.org/./bot‹1:abc›/getMe",
	} {
		requireHidesInURL(t, r, marked)
	}
}

func TestURLKnowsWhereItsInputEnds(t *testing.T) {
	if got := new(Redactor).URL(`/a?password=ab"cd e&b=1`); got != "/a?password=REDACTED&b=1" {
		t.Errorf("got %q", got)
	}
}

func TestAKeyStartsAfterPunctuationBeyondASCII(t *testing.T) {
	for _, before := range []string{"“sid=", "请求，code=", "a\u00a0session=", "«[key="} {
		if got, want := new(Redactor).String(before+random), before+Mask; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSecretInAComment(t *testing.T) {
	for input, want := range map[string]string{
		"<!-- https://a.example/?token=abc-->":       "<!-- https://a.example/?token=REDACTED-->",
		"<!-- <b> https://a.example/?token=abc--> d": "<!-- <b> https://a.example/?token=REDACTED--> d",
		"<https://a.example/?token=abc-->":           "<https://a.example/?token=REDACTED>",
	} {
		if got := new(Redactor).String(input); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

// Whatever a URL's path holds, at least as much of a secret in its query is hidden.
func TestNoCharacterOfAPathEndsASecretSooner(t *testing.T) {
	var r Redactor
	hidden := func(text string) (length int) {
		start := strings.Index(text, "7x")
		for _, secret := range r.AppendRanges(nil, text) {
			if secret.Start <= start && start < secret.End {
				return secret.End - start
			}
		}
		return 0
	}
	for _, around := range []string{"%s", "(%s)", "'%s'", "<%s>", "|%s|", "**%s**", "[a](%s)", "`%s`", "<a>%s</a>"} {
		for _, link := range []string{"https://a.example/b%s/c?token=%s", "/%sb?a=1&token=%s", "a.example/b%s#access_token=%s", "/b%sc?u=%%3Ftoken%%3D%s"} {
			for _, mark := range `|)]}'>` + "`" + `<*_~` {
				for _, secret := range []string{"7x" + string(mark), "7x" + string(mark) + "-y", "7x" + string(mark) + "y"} {
					want := hidden(fmt.Sprintf(around, fmt.Sprintf(link, "", secret)))
					for char := '!'; char <= '~'; char++ {
						text := fmt.Sprintf(around, fmt.Sprintf(link, string(char), secret))
						if got := hidden(text); got < want && char != '"' || want == 0 { // a quote ends the URL
							t.Fatalf("%q: %d bytes are hidden, and %d without the %c", text, got, want, char)
						}
					}
				}
			}
		}
	}
}
