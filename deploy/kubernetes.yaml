# Two Berth nodes on a database of your own, named in the Secret "berth". See docs/deploying.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: berth
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  selector:
    matchLabels:
      app: berth
  template:
    metadata:
      labels:
        app: berth
    spec:
      # 5 s of preStop, 5 s of berth.stop.timeout, and 5 s to spare.
      terminationGracePeriodSeconds: 15
      # Kubernetes would set BERTH_* variables of its own for Services named berth or berth-*.
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: berth
          image: berth:0.1.0
          ports:
            - name: http
              containerPort: 9080
          env:
            - name: BERTH_LOG_FORMAT
              value: json
            # Without a URL each pod would load into an embedded database of its own.
            - name: BERTH_DB_URL
              valueFrom:
                secretKeyRef:
                  name: berth
                  key: BERTH_DB_URL
          envFrom:
            - secretRef:
                name: berth
          # A node starts in about 10 s on two idle cores. This allows two minutes.
          startupProbe:
            httpGet:
              path: /health/started
              port: http
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          # Down while no connection to the database can be had, and from the first step of a stop.
          readinessProbe:
            httpGet:
              path: /health/ready
              port: http
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 2
          # Down only if a chore has died for good. An outage of the database restarts no pod.
          livenessProbe:
            httpGet:
              path: /health/live
              port: http
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          lifecycle:
            # The port closes at SIGTERM, so the Service must have dropped the pod by then.
            preStop:
              exec:
                command: [sleep, "5"]
          resources:
            requests:
              cpu: "1"
              memory: 1Gi
            limits:
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: data
              mountPath: /var/lib/berth
      volumes:
        # Spooled uploads and logs. What must last is in the database.
        - name: data
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: berth
spec:
  selector:
    app: berth
  ports:
    - name: http
      port: 9080
      targetPort: http
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: berth
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: berth
