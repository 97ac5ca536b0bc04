package urllexprocessor

import "go.opentelemetry.io/collector/pdata/pcommon"

// hasSchema is the group of a resource's or a scope's records, in any signal.
type hasSchema interface {
	SchemaUrl() string
	SetSchemaUrl(url string)
}

type resourceGroup interface {
	hasSchema
	Resource() pcommon.Resource
}

type scopeGroup interface {
	hasSchema
	Scope() pcommon.InstrumentationScope
}

func (b *batch) hideInResource(group resourceGroup) {
	b.hosts.forget()
	if b.config.RedactAll {
		group.SetSchemaUrl(b.hiddenText(group.SchemaUrl()))
		b.hideInMap(group.Resource().Attributes())
	}
}

func (b *batch) hideInScope(group scopeGroup) {
	b.hosts.forget()
	if !b.config.RedactAll {
		return
	}
	group.SetSchemaUrl(b.hiddenText(group.SchemaUrl()))
	scope := group.Scope()
	scope.SetName(b.hiddenText(scope.Name()))
	scope.SetVersion(b.hiddenText(scope.Version()))
	b.hideInMap(scope.Attributes())
}
